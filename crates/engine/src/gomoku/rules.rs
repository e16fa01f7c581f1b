//! The rules of Gomoku. They share no code with the core or its model, and so can judge both.

use std::ops::Not;

use cellmate_link::gomoku::{Cell, Direction, Outcome, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Black,
    White,
}

impl Not for Colour {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }
}

/// Why a stone cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("is off the {0}x{0} board")]
    OffBoard(u8),
    #[error("is occupied")]
    Occupied,
    #[error("comes after the end of the game")]
    GameOver,
}

/// A game in progress. Black moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    rule: Rule,
    stones: Vec<Option<Colour>>,
    moves: Vec<Cell>,
    outcome: Outcome,
}

impl Board {
    pub fn new(size: u8, rule: Rule) -> Self {
        let stones = vec![None; usize::from(size).pow(2)];
        Self { size, rule, stones, moves: Vec::new(), outcome: Outcome::Ongoing }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The moves so far, with [`Cell::NONE`] for a pass.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn turn(&self) -> Colour {
        if self.moves.len().is_multiple_of(2) { Colour::Black } else { Colour::White }
    }

    pub fn stone(&self, cell: Cell) -> Option<Colour> {
        self.index(cell).and_then(|index| self.stones[index])
    }

    /// Whether a stone of this colour on this cell would make a winning line.
    pub fn would_win(&self, cell: Cell, colour: Colour) -> bool {
        Direction::ALL.iter().any(|&direction| {
            let run = |sign: i64| {
                let own = |steps: &i64| {
                    cell.step(direction, sign * steps, self.size).and_then(|at| self.stone(at))
                        == Some(colour)
                };
                (1..).take_while(own).count()
            };
            let length = 1 + run(1) + run(-1);
            length == 5 || length > 5 && self.rule == Rule::Freestyle
        })
    }

    pub fn place(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let index = self.index(cell).ok_or(IllegalMove::OffBoard(self.size))?;
        if self.stones[index].is_some() {
            return Err(IllegalMove::Occupied);
        }
        if self.outcome != Outcome::Ongoing {
            return Err(IllegalMove::GameOver);
        }
        let colour = self.turn();
        self.stones[index] = Some(colour);
        self.moves.push(cell);
        self.outcome = match (self.would_win(cell, colour), colour) {
            (true, Colour::Black) => Outcome::BlackWins,
            (true, Colour::White) => Outcome::WhiteWins,
            _ if self.stones.iter().all(Option::is_some) => Outcome::Draw,
            _ => Outcome::Ongoing,
        };
        Ok(())
    }

    /// Gives the move to the other side.
    pub fn pass(&mut self) {
        self.moves.push(Cell::NONE);
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (row, column) = (usize::from(cell.row()), usize::from(cell.column()));
        cell.fits(self.size).then(|| row * usize::from(self.size) + column)
    }
}
