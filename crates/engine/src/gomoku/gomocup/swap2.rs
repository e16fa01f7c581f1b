//! The Swap2 opening: one player lays three stones, and the other chooses a colour.

use cellmate_link::gomoku::Cell;

use super::{Answer, Brain, coordinates, position::Position};

/// Openings that are tried for each one offered.
const CANDIDATES: u32 = 24;
/// An opening's stones lie in a square of this side, anywhere on the board.
const PATCH: u8 = 6;

impl Brain<'_> {
    /// Answers `SWAP2BOARD`. The engine has White's stones in `position`.
    pub(super) fn swap2(&mut self, position: Position) -> Answer {
        if position.is_empty() {
            return Ok(self.offer_opening()?.map(coordinates).join(" "));
        }
        match self.move_as_white(&position)? {
            Some(cell) => self.play(position, cell),
            None => {
                self.position = Some(position.swapped());
                Ok("SWAP".into())
            }
        }
    }

    /// The other player will take the better side, so this is the most level of some random ones.
    pub(super) fn offer_opening(&mut self) -> Result<[Cell; 3], String> {
        let (size, mut random) = (self.position()?.size(), self.random.fork());
        let mut best = (u16::MAX, [Cell::NONE; 3]);
        for _ in 0..CANDIDATES {
            let [left, top] = [(); 2].map(|()| random.u8(..=size - PATCH));
            let mut patch = Vec::from_iter(Cell::all(PATCH));
            random.shuffle(&mut patch);
            let stones =
                [0, 1, 2].map(|i| Cell::new(left + patch[i].column(), top + patch[i].row()));
            let choice = self.search(&opening(size, stones)?, CANDIDATES)?;
            let lead = choice.score.0.unsigned_abs();
            best = if lead < best.0 { (lead, stones) } else { best };
        }
        self.position = Some(opening(size, best.1)?.swapped());
        Ok(best.1)
    }

    /// With the engine as White and to move: its move, or `None` if it would rather be Black.
    pub(super) fn move_as_white(&mut self, position: &Position) -> Result<Option<Cell>, String> {
        if ![3, 5].contains(&position.count()) {
            return Err(format!(
                "Swap2 has a choice at 3 or 5 stones, not at {}",
                position.count()
            ));
        }
        let choice = self.search(position, 1)?;
        Ok((choice.score.0 >= 0).then_some(choice.cell))
    }
}

fn opening(size: u8, stones: [Cell; 3]) -> Result<Position, String> {
    let mut position = Position::new(size);
    stones.into_iter().try_for_each(|cell| position.add_in_turn(cell))?;
    Ok(position)
}
