// The machine's imports. The compiler takes their module's name from this file's name.

export declare function log(text: usize, length: i32): void;
export declare function panic(text: usize, length: i32): void;
export declare function millis(): i32;
export declare function cycles(): i32;
export declare function seed(): i32;
export declare function key_states(): i32;
export declare function tone(note: i32, ms: i32, volume: i32): void;
export declare function vibrate(ms: i32): void;
export declare function flash_read8(address: i32): i32;
export declare function flash_read(to: usize, address: i32, length: i32): void;
export declare function card_size(): i32;
export declare function card_read(to: usize, offset: i32, length: i32): void;
export declare function store_read(to: usize, capacity: i32): i32;
export declare function store_write(from: usize, length: i32): bool;
