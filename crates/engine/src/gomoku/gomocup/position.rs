//! A position as the protocol gives it: whose stones stand where, in any order and any numbers.

use cellmate_link::gomoku::{Cell, Outcome, Rule};

use super::coordinates;
use crate::gomoku::{Board, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone, Debug)]
pub struct Position {
    size: u8,
    stones: Vec<(Cell, Owner)>,
}

impl Position {
    pub fn new(size: u8) -> Self {
        Self { size, stones: Vec::new() }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn count(&self) -> usize {
        self.stones.len()
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    pub fn add(&mut self, cell: Cell, owner: Owner) -> Result<(), String> {
        if self.find(cell).is_some() {
            return Err(format!("{} is occupied", coordinates(cell)));
        }
        self.stones.push((cell, owner));
        Ok(())
    }

    /// Adds the next stone of an opening that the opponent began.
    pub fn add_in_turn(&mut self, cell: Cell) -> Result<(), String> {
        self.add(cell, if self.count().is_multiple_of(2) { Owner::Opponent } else { Owner::Engine })
    }

    /// The players have changed sides.
    pub fn swapped(mut self) -> Self {
        for (_, owner) in &mut self.stones {
            *owner = if *owner == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        }
        self
    }

    pub fn remove(&mut self, cell: Cell) -> Result<(), String> {
        let index = self.find(cell).ok_or_else(|| format!("{} is empty", coordinates(cell)))?;
        self.stones.remove(index);
        Ok(())
    }

    /// A game that leads here, with passes where needed, and with the engine to move.
    pub fn board(&self, rule: Rule) -> Result<Board, String> {
        let mut sorted = self.stones.clone();
        sorted.sort();
        let board = self.replay(self.stones.clone(), rule).or_else(|| self.replay(sorted, rule));
        match board {
            Some(board) if board.outcome() == Outcome::Ongoing => Ok(board),
            Some(_) => Err("the game is over: the board is full".into()),
            None => Err("the game is over: five stand in a row".into()),
        }
    }

    /// A stone that would win waits for the others: it may be part of a harmless six.
    fn replay(&self, mut stones: Vec<(Cell, Owner)>, rule: Rule) -> Option<Board> {
        let first = stones.first().map_or(Owner::Engine, |&(_, owner)| owner);
        let colour = |owner| if owner == first { Colour::Black } else { Colour::White };
        let give_turn = |board: &mut Board, owner| {
            if board.turn() != colour(owner) {
                board.pass();
            }
        };
        let mut board = Board::new(self.size, rule);
        while !stones.is_empty() {
            let next =
                stones.iter().position(|&(at, owner)| !board.would_win(at, colour(owner)))?;
            let (cell, owner) = stones.remove(next);
            give_turn(&mut board, owner);
            board.place(cell).ok()?;
        }
        give_turn(&mut board, Owner::Engine);
        Some(board)
    }

    fn find(&self, cell: Cell) -> Option<usize> {
        self.stones.iter().position(|&(taken, _)| taken == cell)
    }
}
