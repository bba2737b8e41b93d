// Imported before the SDK, so that what lies just past the LCD is two rows that nothing should write.
export const GUARD = memory.data(2 * 176 * 2);
