//! Bounds that turn runaway input into a located error. docs/reference/limits.md lists them.

/// Files that are being included at once.
pub const INCLUDE_DEPTH: usize = 200;
/// `include` directives followed.
pub const INCLUDES: usize = 100_000;
/// Tokens read, with a file counted each time it is included.
pub const TOKENS: usize = 30_000_000;
/// Nesting of statements, values and types in the source, and of lists and dags in a value.
pub const NESTING: usize = 500;
/// Nesting of evaluation: operators, fields that read fields, and classes that instantiate classes.
pub const RECURSION: u32 = 10_000;
/// Records, anonymous ones too.
pub const RECORDS: usize = 1_000_000;
/// Classes of one record, counted once for each path of inheritance.
pub const ANCESTORS: usize = 2_000;
/// Elements of one list or dag, with those of nested ones.
pub const ELEMENTS: usize = 4_000_000;
/// The width of `bits`.
pub const BITS: usize = 65_536;
/// Bytes of one string.
pub const STRING_BYTES: usize = 16 << 20;
/// Bytes of all values together.
pub const HEAP_BYTES: usize = 256 << 20;
/// Operations evaluated, loop rounds run and elements visited.
pub const STEPS: u64 = 200_000_000;
/// Entries in one list of arguments, results, regions, successors, parameters or methods.
pub const PARTS: usize = 1_000;
/// Traits of one definition or bases of one interface, counted once for each way of reaching them.
pub const TRAITS: usize = 1_000;
/// Bytes of one assembly format, which keeps the number of its directives within 16 bits.
pub const FORMAT_BYTES: usize = 64 << 10;
/// Errors reported before giving up.
pub const ERRORS: usize = 100;
/// Messages of `dump` that are kept.
pub const NOTES: usize = 10_000;
/// Characters kept of the message of one `assert` or `dump`.
pub const MESSAGE_CHARS: usize = 20_000;
