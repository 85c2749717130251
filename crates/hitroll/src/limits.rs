//! The sizes past which input is refused. Each sits well above real use.

/// Bytes in one file.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
/// Numbers, names and other items in one file.
pub const FILE_ITEMS: usize = 1_000_000;
/// Brackets inside brackets, in a file or in an expression.
pub const NESTING: usize = 48;
/// Files in one chain of `extends`.
pub const EXTENDS: usize = 32;
/// Errors reported at once.
pub const ERRORS: usize = 50;
/// Inputs, constants and steps in the compiled form of one rule set.
pub const PROGRAM: usize = 60_000;
/// Cells in all the table look-ups of one rule set.
pub const TABLE_CELLS: usize = 2_000_000;
/// Rolls in one rule set.
pub const ROLLS: usize = 64;
/// Injuries in one rule set.
pub const INJURIES: usize = 64;
/// Dice in one roll, and extra throws for advantage.
pub const DICE: u32 = 1_000;
/// Sides of a die, and numbers in a range.
pub const SIDES: u32 = 1_000_000_000;
/// Pellets in one shot.
pub const PELLETS: u32 = 1_000;
/// Combinations of rolls that exact odds go through.
pub const COMBINATIONS: usize = 4_000_000;
