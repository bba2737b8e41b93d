import { afterAll, beforeAll, describe } from "vitest";
import { findChromium, launchChromium } from "../../scripts/chromium.js";
import { findProgram } from "../../scripts/find-program.js";

/** Without its browser a suite is skipped with a notice, unless `REQUIRE_CHROMIUM` or `REQUIRE_FIREFOX` is set. */
function describeWith(browser, found, name, define) {
  const variable = browser.toUpperCase();
  const skipped = !found && !process.env[`REQUIRE_${variable}`];
  if (skipped)
    process.stderr.write(`SKIPPED "${name}": ${browser} was not found; install it, or set ${variable}\n`);
  describe.skipIf(skipped)(name, define);
}

/** A worker starts one Chromium for all its suites. It ends when the worker's end closes its pipe. */
let chromium = null;

/** A suite in Chromium; `define` gets a function that returns the browser. */
export function describeInBrowser(name, define) {
  describeWith("Chromium", findChromium(), name, () => {
    let browser = null;
    beforeAll(async () => {
      chromium ??= launchChromium();
      browser = await chromium;
    });
    afterAll(() => Promise.all(browser?.contexts().map((context) => context.close()) ?? []));
    define(() => browser);
  });
}

/** Keeps Firefox off the network. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** A suite in Firefox; `define` gets a function that starts it on a profile folder. Playwright cannot drive a stock Firefox. */
export function describeInFirefox(name, define) {
  const places = ["/Applications/Firefox.app/Contents/MacOS/firefox"];
  const executablePath = findProgram(process.env.FIREFOX, ["firefox-esr", "firefox", "firefox.exe"], places);
  const launch = async (userDataDir) => {
    if (!executablePath) throw new Error("Firefox was not found; install it, or name it in FIREFOX");
    const puppeteer = await import("puppeteer-core");
    return puppeteer.launch({
      browser: "firefox",
      executablePath,
      userDataDir,
      extraPrefsFirefox: OFFLINE,
      timeout: 120_000,
    });
  };
  describeWith("Firefox", executablePath, name, () => define(launch));
}
