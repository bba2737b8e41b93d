import { afterAll, beforeAll, describe } from "vitest";
import { findChromium, launchChromium } from "../../scripts/chromium.js";

/**
 * A suite that needs a browser; `define` gets a function that returns it. Without Chromium the suite is
 * skipped, unless `REQUIRE_CHROMIUM` is set.
 */
export function describeInBrowser(name, define) {
  const skipped = !findChromium() && !process.env.REQUIRE_CHROMIUM;
  if (skipped)
    process.stderr.write(`SKIPPED "${name}": Chromium was not found; install it, or set CHROMIUM\n`);
  describe.skipIf(skipped)(name, () => {
    let browser = null;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    define(() => browser);
  });
}
