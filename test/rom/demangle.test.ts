import { expect, test } from "vitest";
import { demangle } from "../../host/rom/demangle.js";

test.each([
  ["_ZN4game4fill17h0123456789abcdefE", "game::fill"],
  [
    "_ZN42_$LT$game..Board$u20$as$u20$game..Draw$GT$4draw17h0123456789abcdefE",
    "<game::Board as game::Draw>::draw",
  ],
  ["_RNvCs9aQAs01TMoH_1nu9gre_6ka8i", "n::größe"],
  ["_RINvCs9aQAs01TMoH_1n2idRDNtB2_4DrawEL_EB2_", "n::id"],
  ["_RNCNvCs9aQAs01TMoH_1n4ticks_0B3_", "n::tick::{{closure}}"],
  ["_RNvMCs9aQAs01TMoH_1nINtB2_5BoardhKj10_E3getB2_", "n::Board::get"],
  ["_RNvXs0_Cs9aQAs01TMoH_1nTRShAsj3_ENtB5_4Draw4draw", "<(&[u8], [i16; 3]) as n::Draw>::draw"],
])("%s is %s", (symbol, path) => expect(demangle(symbol)).toBe(path));

test.each(["tick", "_Reset", "_RB_", "_RNvC9ab", "_ZN4game4fillEv", "_ZN99"])("%s is left alone", (name) => {
  expect(demangle(name)).toBe(name);
});
