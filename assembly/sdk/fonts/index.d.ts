// The build writes the module that is declared here. It puts a font of this folder in flash if the firmware uses it.
import { Font } from "../graphics/font";

/** Lines of 11 pixels, capitals of 7. */
export declare const SMALL_FONT: Font;
/** Bold. Lines of 15 pixels, capitals of 10. */
export declare const LARGE_FONT: Font;
