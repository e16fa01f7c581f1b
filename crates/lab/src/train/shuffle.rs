//! The order in which an epoch visits the training positions. The stretches of all files are
//! shuffled, and then the positions within each window of them, so memory does not grow with the data.

use std::ops::Range;

use bulletformat::ChessBoard;

use super::data::{Data, Part};
use crate::{Result, job};

/// The stretches in memory at a time: 128 MB, from some 50,000 games.
const WINDOW: usize = 128;

pub struct Shuffled<'a> {
    data: &'a Data,
    seed: u64,
    window: usize,
    /// The epoch of the positions in memory, and their places in it.
    held: (u64, Range<usize>),
    boards: Vec<ChessBoard>,
}

impl<'a> Shuffled<'a> {
    pub fn new(data: &'a Data, seed: u64) -> Self {
        Self { data, seed, window: WINDOW, held: (0, 0..0), boards: Vec::new() }
    }

    /// Each epoch visits every position once, in an order of its own.
    pub fn batch(&mut self, epoch: u64, mut places: Range<usize>) -> Result<Vec<ChessBoard>> {
        let mut batch = Vec::with_capacity(places.len());
        while !places.is_empty() {
            if self.held.0 != epoch || !self.held.1.contains(&places.start) {
                self.load(epoch, places.start)?;
            }
            let rest = &self.boards[places.start - self.held.1.start..];
            let taken = rest.len().min(places.len());
            batch.extend(&rest[..taken]);
            places.start += taken;
        }
        Ok(batch)
    }

    /// Reads the window that holds this place.
    fn load(&mut self, epoch: u64, place: usize) -> Result<()> {
        let mut random = job::random(self.seed, epoch);
        let mut stretches = Vec::from_iter(&self.data.stretches);
        random.shuffle(&mut stretches);
        // Windows of one size, lest the last hold just a few games.
        let size = stretches.len().div_ceil(stretches.len().div_ceil(self.window));
        let mut places = 0..0;
        for window in stretches.chunks(size) {
            let lengths = window.iter().map(|stretch| stretch.places(Part::Training).len());
            places = places.end..places.end + lengths.sum::<usize>();
            let mut random = random.fork();
            if places.contains(&place) {
                self.boards.clear();
                for stretch in window {
                    self.boards.extend(stretch.read(Part::Training)?);
                }
                random.shuffle(&mut self.boards);
                self.held = (epoch, places);
                return Ok(());
            }
        }
        unreachable!("a batch lies within the training positions")
    }
}

#[cfg(test)]
mod tests {
    use super::super::data::tests::numbered;
    use super::*;

    #[test]
    fn an_epoch_sees_every_position_once_and_none_that_is_held_out() {
        let (folder, bytes) = (tempfile::tempdir().unwrap(), numbered(320));
        let write = |(index, part)| {
            let path = folder.path().join(format!("{index}"));
            std::fs::write(&path, part).map(|()| path).unwrap()
        };
        let data =
            Data::open(&Vec::from_iter(bytes.chunks(64 * 32).enumerate().map(write))).unwrap();
        let scores = |epoch, places| {
            let boards = Shuffled { window: 2, ..Shuffled::new(&data, 1) }.batch(epoch, places);
            Vec::from_iter(boards.unwrap().iter().map(|board| board.score))
        };
        let epochs = [0, 1, 2].map(|epoch| scores(epoch, 0..310));
        assert_ne!(epochs[0], epochs[1]);
        // A resumed training goes on in the same order.
        assert_eq!(scores(1, 200..310), epochs[1][200..]);
        for mut epoch in epochs {
            epoch.sort_unstable();
            assert_eq!(epoch, Vec::from_iter((0..320).filter(|score| score % 64 < 62)));
        }
    }
}
