//! Hash keys, and the numbering of pieces on squares that keys and weights share.

use cellmate_link::chess::Role;

/// A piece on a square, as White sees it: colour in bit 9, role in bits 6-8, then the square.
/// Rows of role 0 stand for no piece.
pub type Row = usize;

pub const ROWS: usize = 1024;

/// Turns a row into the same piece as Black sees it.
pub const MIRROR: Row = 1 << 9 | 56;

/// A key has this many bits. Its extension lies above them, and only the table's memory uses that.
/// The bits above the extension serve only a memory that has grown beyond any gateware's.
const KEY_BITS: u32 = 36;
const EXTENSION_BITS: u32 = 4;
pub const EXTENDED_BITS: u32 = KEY_BITS + EXTENSION_BITS;
pub const KEY_MASK: u64 = (1 << KEY_BITS) - 1;

/// A key and its extension, by SplitMix64's output function.
const fn mix(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits ^ bits >> 31).rotate_left(KEY_BITS)
}

/// What Black's having the move adds to a key.
pub const BLACK_KEY: u64 = mix(ROWS as u64) & KEY_MASK;

static ROW_KEYS: [u64; ROWS] = {
    let mut keys = [0; ROWS];
    let mut row = 0;
    while row < ROWS {
        if matches!(row >> 6 & 7, 1..=6) {
            keys[row] = mix(row as u64);
        }
        row += 1;
    }
    keys
};

/// What a piece on a square adds to a key: colour in bit 9 of `row`, role in bits 6-8, then square.
#[inline]
pub fn row_key(row: usize) -> u64 {
    long_row_key(row) & KEY_MASK
}

/// What it adds to the key's extension.
pub fn row_key_extension(row: usize) -> u64 {
    long_row_key(row) >> KEY_BITS & ((1 << EXTENSION_BITS) - 1)
}

#[inline]
pub fn long_row_key(row: Row) -> u64 {
    ROW_KEYS[row % ROWS]
}

/// The pawns, White's other men and Black's each have a short key of their own.
pub const GROUPS: usize = 3;

/// What a piece on a square adds to the groups' keys, which lie side by side.
#[inline]
pub fn row_group_keys(row: Row) -> u64 {
    let group = if row >> 6 & 7 == Role::Pawn as usize { 0 } else { 1 + (row >> 9) as u32 };
    u64::from(long_row_key(row) as u16) << (group * u16::BITS)
}
