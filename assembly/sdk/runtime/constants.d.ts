// The build writes this module from the host's own constants, so that the two cannot differ.

export declare const SCREEN_WIDTH: i32;
export declare const SCREEN_HEIGHT: i32;
/** Whether the ROM has a sprite with a palette. */
export declare const HAS_PALETTES: bool;
/** Whether the project has a BDF font. */
export declare const HAS_BDF_FONTS: bool;
/** 1 if a melody of the project's can be RTTTL, and otherwise 0. */
export declare const HAS_RINGTONES: i32;
/** Whether this is a generator, and not firmware. */
export declare const IS_GENERATOR: bool;
/** Added to an address in flash, to tell it from one in RAM. */
export declare const IN_FLASH: usize;
