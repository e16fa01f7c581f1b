//! Training positions in bulletformat, split into those to learn from and those to judge by.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use bulletformat::ChessBoard;

use crate::{Error, Result, job};

const RECORD_BYTES: usize = 32;
/// The end of every stretch of this many positions is held out. Neighbours in a file are of one
/// game, so positions held out singly would have near twins among those learned.
const STRETCH: usize = 1 << 15;
/// The part that is held out.
const HELD_OUT: usize = 32;

pub struct Data {
    /// Shuffled.
    pub training: Vec<ChessBoard>,
    pub held_out: Vec<ChessBoard>,
    pub fingerprint: String,
}

impl Data {
    pub fn read(paths: &[PathBuf], seed: u64) -> Result<Self> {
        let counts: Vec<usize> = paths.iter().map(|path| count(path)).collect::<Result<_>>()?;
        let total: usize = counts.iter().sum();
        let (mut training, mut held_out, mut digest) = (Vec::new(), Vec::new(), 0u64);
        training.try_reserve_exact(total).map_err(|_| {
            Error::Options(format!("{total} positions do not fit in memory, at 32 bytes each"))
        })?;
        for (path, count) in paths.iter().zip(counts) {
            let failed = |error| Error::file(path, error);
            let mut file = BufReader::with_capacity(1 << 20, File::open(path).map_err(failed)?);
            let mut record = [0; RECORD_BYTES];
            for first in (0..count).step_by(STRETCH) {
                let length = STRETCH.min(count - first);
                for index in 0..length {
                    file.read_exact(&mut record).map_err(failed)?;
                    let board = parse(&record).map_err(|fault| {
                        let number = first + index + 1;
                        Error::file(path, format!("position {number} is not bulletformat: {fault}"))
                    })?;
                    let held = index >= length - length / HELD_OUT;
                    if held { &mut held_out } else { &mut training }.push(board);
                    for &word in record.as_chunks().0 {
                        digest = mix(digest, u64::from_le_bytes(word));
                    }
                }
            }
        }
        if held_out.is_empty() {
            return Err(Error::Options(format!(
                "training needs a file of {HELD_OUT} positions or more; there are {total} in all"
            )));
        }
        job::random(seed, 0).shuffle(&mut training);
        Ok(Self { training, held_out, fingerprint: format!("{total} positions, {digest:016x}") })
    }

    /// The positions of a batch. Each epoch visits every position once, in an order of its own.
    pub fn batch(&self, seed: u64, epoch: u64, places: std::ops::Range<usize>) -> Vec<ChessBoard> {
        // The data is shuffled already, so any stride that reaches every place makes new batches.
        let (length, mut random) = (self.training.len(), job::random(seed, epoch + 1));
        let mut strides = std::iter::repeat_with(|| random.usize(1..=length));
        let stride = strides.find(|&stride| coprime(stride, length)).unwrap_or(1);
        let mut place = (places.start as u128 * stride as u128 % length as u128) as usize;
        let next = |_| {
            place += stride;
            place -= if place >= length { length } else { 0 };
            self.training[place]
        };
        places.map(next).collect()
    }
}

/// A word at a time: a table-driven checksum would take longer than all the rest of reading.
fn mix(digest: u64, word: u64) -> u64 {
    (digest.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn coprime(a: usize, b: usize) -> bool {
    if b == 0 { a == 1 } else { coprime(b, a % b) }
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
    let mut counts = [0u8; 16];
    board.into_iter().for_each(|(piece, _)| counts[usize::from(piece & 15)] += 1);
    match counts {
        [_, _, _, _, _, 1, 0, 0, _, _, _, _, _, 1, 0, 0] if result <= 2 => Ok(board),
        [_, _, _, _, _, 1, 0, 0, _, _, _, _, _, 1, 0, 0] => Err("its result is above 2"),
        _ => Err("it has an unknown piece, or not one king a side"),
    }
}

#[cfg(test)]
mod tests {
    use bulletformat::BulletFormat;

    use super::*;

    /// Positions that their scores number.
    fn numbered(count: i16) -> Vec<u8> {
        let board: ChessBoard = "k7/8/8/8/8/8/8/KR6 w - - 0 1 | 0 | 1.0".parse().unwrap();
        let boards = Vec::from_iter((0..count).map(|score| ChessBoard { score, ..board }));
        ChessBoard::as_bytes_slice(&boards).to_vec()
    }

    fn read(bytes: &[u8]) -> Result<Data> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Data::read(&[file.path().into()], 1)
    }

    #[test]
    fn an_epoch_sees_every_position_once_and_none_that_is_held_out() {
        let data = read(&numbered(320)).unwrap();
        let scores = |boards: &[ChessBoard]| Vec::from_iter(boards.iter().map(|board| board.score));
        assert_eq!(scores(&data.held_out), Vec::from_iter(310..320));
        let epochs = [0, 1, 2].map(|epoch| {
            scores(&[data.batch(1, epoch, 0..100), data.batch(1, epoch, 100..310)].concat())
        });
        assert_ne!(epochs[0], epochs[1]);
        for mut epoch in epochs {
            epoch.sort_unstable();
            assert_eq!(epoch, Vec::from_iter(0..310));
        }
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
