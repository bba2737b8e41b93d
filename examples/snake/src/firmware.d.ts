// Tells TypeScript and editors of AssemblyScript's types, such as i32.
import "handset-sim/editor";
