//! Training positions in bulletformat, split into those to learn from and those to judge by.
//! They stay in their files, and are read a stretch at a time.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use bulletformat::ChessBoard;

use crate::{Error, Result};

const RECORD_BYTES: usize = 32;
/// The end of every stretch of this many positions is held out. Neighbours in a file are of one
/// game, so positions held out singly would have near twins among those learned.
const STRETCH: usize = 1 << 15;
/// The part that is held out.
const HELD_OUT: usize = 32;

#[derive(Clone, Copy)]
pub enum Part {
    Whole,
    Training,
    HeldOut,
}

/// Neighbouring positions of a file.
pub struct Stretch {
    path: PathBuf,
    places: Range<usize>,
}

impl Stretch {
    pub fn places(&self, part: Part) -> Range<usize> {
        let Range { start, end } = self.places;
        let border = end - self.places.len() / HELD_OUT;
        match part {
            Part::Whole => start..end,
            Part::Training => start..border,
            Part::HeldOut => border..end,
        }
    }

    fn records(&self, part: Part) -> Result<Vec<[u8; RECORD_BYTES]>> {
        let places = self.places(part);
        let mut records = vec![[0; RECORD_BYTES]; places.len()];
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start((places.start * RECORD_BYTES) as u64))?;
            file.read_exact(records.as_flattened_mut())
        });
        read.map(|()| records).map_err(|error| Error::file(&self.path, error))
    }

    fn boards(&self, part: Part, records: &[[u8; RECORD_BYTES]]) -> Result<Vec<ChessBoard>> {
        let board = |(record, place): (_, usize)| {
            parse(record).map_err(|fault| {
                let number = place + 1;
                Error::file(&self.path, format!("position {number} is not bulletformat: {fault}"))
            })
        };
        records.iter().zip(self.places(part)).map(board).collect()
    }

    /// Every reading checks the positions, as their file may have changed.
    pub fn read(&self, part: Part) -> Result<Vec<ChessBoard>> {
        self.boards(part, &self.records(part)?)
    }
}

pub struct Data {
    pub stretches: Vec<Stretch>,
    pub fingerprint: String,
}

impl Data {
    /// Reads all positions once, so that damage shows before any work is done.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut data = Self { stretches: Vec::new(), fingerprint: String::new() };
        for path in paths {
            let count = count(path)?;
            let stretch =
                |first| Stretch { path: path.clone(), places: first..count.min(first + STRETCH) };
            data.stretches.extend((0..count).step_by(STRETCH).map(stretch));
        }
        let (total, mut digest) = (data.len(Part::Whole), 0);
        for stretch in &data.stretches {
            let records = stretch.records(Part::Whole)?;
            stretch.boards(Part::Whole, &records)?;
            let (words, _) = records.as_flattened().as_chunks();
            digest = words.iter().map(|&word| u64::from_le_bytes(word)).fold(digest, mix);
        }
        if data.len(Part::HeldOut) == 0 {
            return Err(Error::Options(format!(
                "training needs a file of {HELD_OUT} positions or more; there are {total} in all"
            )));
        }
        Ok(Self { fingerprint: format!("{total} positions, {digest:016x}"), ..data })
    }

    pub fn len(&self, part: Part) -> usize {
        self.stretches.iter().map(|stretch| stretch.places(part).len()).sum()
    }

    /// Shows a part's positions in the order of their files.
    pub fn visit(&self, part: Part, mut see: impl FnMut(&[ChessBoard])) -> Result<()> {
        self.stretches.iter().try_for_each(|stretch| stretch.read(part).map(|boards| see(&boards)))
    }
}

/// A word at a time: a table-driven checksum would take longer than all the rest of reading.
fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn count(path: &Path) -> Result<usize> {
    let file = path.metadata().map_err(|error| Error::file(path, error))?;
    let bytes = file.len() as usize;
    if !file.is_file() {
        Err(Error::file(path, "it is not a plain file"))
    } else if !bytes.is_multiple_of(RECORD_BYTES) {
        let problem = format!("it is cut short, or not bulletformat: {bytes} is no multiple of 32");
        Err(Error::file(path, problem))
    } else {
        Ok(bytes / RECORD_BYTES)
    }
}

fn parse(record: &[u8; RECORD_BYTES]) -> Result<ChessBoard, &'static str> {
    let [.., score_low, score_high, result, ksq, opp_ksq, _, _, _] = *record;
    let board = ChessBoard {
        occ: u64::from_le_bytes(std::array::from_fn(|index| record[index])),
        pcs: std::array::from_fn(|index| record[8 + index]),
        score: i16::from_le_bytes([score_low, score_high]),
        result,
        ksq,
        opp_ksq,
        extra: [0; 3],
    };
    if board.occ.count_ones() > 32 {
        return Err("it has more than 32 pieces");
    }
    // One bit for each piece's code, so that all are tested at once.
    let codes = u128::from_le_bytes(board.pcs);
    let pieces = (u128::MAX / 15).unbounded_shr(4 * (32 - board.occ.count_ones()));
    let [low, middle, high, theirs] = [0, 1, 2, 3].map(|bit| codes >> bit & pieces);
    let kings = high & low;
    if high & middle != 0
        || !(kings & theirs).is_power_of_two()
        || !(kings & !theirs).is_power_of_two()
    {
        Err("it has an unknown piece, or not one king a side")
    } else if result > 2 {
        Err("its result is above 2")
    } else {
        Ok(board)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use bulletformat::BulletFormat;

    use super::*;

    /// Positions that their scores number.
    pub fn numbered(count: i16) -> Vec<u8> {
        let board: ChessBoard = "k7/8/8/8/8/8/8/KR6 w - - 0 1 | 0 | 1.0".parse().unwrap();
        let boards = Vec::from_iter((0..count).map(|score| ChessBoard { score, ..board }));
        ChessBoard::as_bytes_slice(&boards).to_vec()
    }

    fn read(bytes: &[u8]) -> Result<Data> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Data::open(&[file.path().into()])
    }

    #[test]
    fn damage_is_named() {
        let refusal = |bytes: &[u8]| read(bytes).err().expect("a refusal").to_string();
        assert!(refusal(&numbered(40)[1..]).contains("cut short"));
        assert!(refusal(&[]).contains("there are 0"));
        for (bytes, value, cause) in
            [(0..8, 0xff, "more than 32"), (8..9, 0x37, "unknown piece"), (26..27, 3, "result")]
        {
            let mut file = numbered(40);
            file[64..][bytes].fill(value);
            let refusal = refusal(&file);
            assert!(refusal.contains("position 3") && refusal.contains(cause), "{refusal}");
        }
    }
}
