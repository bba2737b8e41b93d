// What TypeScript needs in order to check firmware. The compiler itself does not read this file.
/// <reference types="assemblyscript/std/assembly/index.d.ts" />

// The names of a project's assets are written by its first build. Until then any name is accepted. The pattern
// makes this a last resort, which the written file replaces.
declare module "handset-sim/flash*";
