//! The Polyglot format: big-endian entries of 16 bytes, sorted by key.

use std::{
    cmp::Reverse,
    io::{self, BufReader, Read, Seek, SeekFrom},
};

use shakmaty::{
    Chess, EnPassantMode, Move, Position, Role, Square, uci::UciMove, zobrist::Zobrist64,
};

use super::BookError;

const ENTRY_BYTES: u64 = 16;
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Knight), Some(Role::Bishop), Some(Role::Rook), Some(Role::Queen)];

/// An en passant square counts if a pawn stands alongside, even one that may not capture.
pub fn key(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// The target in bits 0-5, the origin in 6-11, the promotion above. The king castles onto its rook.
pub fn encode_move(played: Move) -> u16 {
    let promotion = PROMOTIONS.iter().position(|role| *role == played.promotion()).unwrap_or(0);
    played.to() as u16 | played.from().map_or(0, |from| from as u16) << 6 | (promotion as u16) << 12
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub code: u16,
    pub weight: u16,
}

impl Entry {
    fn read(source: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        source.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Self {
            key: (bits >> 64) as u64,
            code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    fn to_bytes(self) -> [u8; ENTRY_BYTES as usize] {
        let Self { key, code, weight } = self;
        (u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32).to_be_bytes()
    }

    /// Key 0 holds some books' description, and move 0 marks a deleted entry.
    fn holds_move(self) -> bool {
        self.key != 0 && self.code != 0
    }

    pub fn coordinates(self) -> UciMove {
        let square = |bits: u16| Square::ALL[usize::from(bits & 63)];
        let promotion = PROMOTIONS.get(usize::from(self.code >> 12)).copied().flatten();
        UciMove::Normal { from: square(self.code >> 6), to: square(self.code), promotion }
    }
}

/// A book's bytes.
pub fn encode(mut entries: Vec<Entry>) -> Vec<u8> {
    entries.sort_unstable_by_key(|entry| (entry.key, Reverse(entry.weight), entry.code));
    entries.into_iter().flat_map(Entry::to_bytes).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Damage(String),
}

impl Fault {
    pub fn in_book(self, name: &str) -> BookError {
        let name = name.to_owned();
        match self {
            Self::Io(cause) => BookError::Unreadable { name, cause },
            Self::Damage(cause) => BookError::Damaged { name, cause },
        }
    }
}

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// Entries that are known to be in order.
pub struct Table {
    source: Box<dyn Source>,
    entries: u64,
}

impl Table {
    /// Reads every entry once, since a search in an unsorted book would miss moves silently.
    pub fn new(mut source: impl Read + Seek + Send + 'static) -> Result<Self, Fault> {
        let bytes = source.seek(SeekFrom::End(0))?;
        if !bytes.is_multiple_of(ENTRY_BYTES) {
            return Err(Fault::Damage(format!(
                "its {bytes} bytes are not a whole number of entries"
            )));
        }
        source.rewind()?;
        let entries = bytes / ENTRY_BYTES;
        let mut reader = BufReader::new(&mut source);
        let (mut last_key, mut any_move) = (0, false);
        for number in 1..=entries {
            let entry = Entry::read(&mut reader)?;
            if entry.key < last_key {
                return Err(Fault::Damage(format!("entry {number} is out of order")));
            }
            if entry.holds_move() && usize::from(entry.code >> 12) >= PROMOTIONS.len() {
                return Err(Fault::Damage(format!("entry {number} holds no valid move")));
            }
            (last_key, any_move) = (entry.key, any_move || entry.holds_move());
        }
        if !any_move {
            return Err(Fault::Damage("it holds no move".into()));
        }
        Ok(Self { source: Box::new(source), entries })
    }

    fn entry(&mut self, index: u64) -> io::Result<Entry> {
        self.source.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        Entry::read(&mut self.source)
    }

    pub fn find(&mut self, key: u64) -> Result<Vec<Entry>, Fault> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            if self.entry(middle)?.key < key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let mut found = Vec::new();
        for index in low..self.entries {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            found.extend(entry.holds_move().then_some(entry));
        }
        Ok(found)
    }
}
