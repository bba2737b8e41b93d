// The build puts the fonts of this folder in flash, and writes the module that is declared here.
import { Font } from "../graphics/font";

/** Lines of 11 pixels, capitals of 7. */
export declare const SMALL_FONT: Font;
/** Bold. Lines of 15 pixels, capitals of 10. */
export declare const LARGE_FONT: Font;
