//! Plays one game of Gomoku, and judges it by the rules alone.

use std::time::Duration;

use cellmate_engine::gomoku::{Board, Colour, gomocup::coordinates, psq};
use cellmate_link::gomoku::{Cell, Outcome};

use crate::{
    Error, Result,
    contest::{self, Timer},
};

/// Why a player gave no move.
pub enum Fault {
    /// It loses the game; the text follows its name.
    Misconduct(String),
    /// The job cannot go on.
    Broken(Error),
}

pub trait Player {
    fn new_game(&mut self, board: &Board, timer: &Timer) -> Result<(), Fault>;
    /// A move, and the time that it took.
    fn choose(&mut self, board: &Board, timer: &Timer) -> Result<(Cell, Duration), Fault>;
}

pub struct Seat<'a> {
    pub name: &'a str,
    pub player: &'a mut dyn Player,
    pub timer: Timer,
}

/// Plays on from an opening. The outcome is for the first seat.
pub fn play(mut board: Board, mut seats: [Seat; 2], first_is_black: bool) -> Result<contest::Game> {
    let seat_of = |colour| usize::from((colour == Colour::Black) != first_is_black);
    let mut record = psq::Game::new(board.size(), board.moves().iter().copied());
    record.players = [Colour::Black, Colour::White].map(|c| seats[seat_of(c)].name.into()).into();

    let mut moves = || -> Result<(), (usize, Fault)> {
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.player.new_game(&board, &seat.timer).map_err(|fault| (index, fault))?;
        }
        while board.outcome() == Outcome::Ongoing {
            let index = seat_of(board.turn());
            record.moves.push(take_turn(&mut seats[index], &mut board).map_err(|f| (index, f))?);
        }
        Ok(())
    };
    let (winner, forfeit) = match (moves(), board.outcome()) {
        (Err((_, Fault::Broken(error))), _) => return Err(error),
        (Err((index, Fault::Misconduct(deed))), _) => {
            (Some(1 - index), Some(format!("{} {deed}", seats[index].name)))
        }
        (Ok(()), Outcome::BlackWins) => (Some(seat_of(Colour::Black)), None),
        (Ok(()), Outcome::WhiteWins) => (Some(seat_of(Colour::White)), None),
        (Ok(()), _) => (None, None),
    };
    let outcome = match winner {
        Some(0) => contest::Outcome::Win,
        Some(_) => contest::Outcome::Loss,
        None => contest::Outcome::Draw,
    };
    let text = psq::Record::new(record, board.rule()).to_string();
    Ok(contest::Game { outcome, forfeit, text })
}

fn take_turn(seat: &mut Seat, board: &mut Board) -> Result<psq::Move, Fault> {
    let (cell, spent) = seat.player.choose(board, &seat.timer)?;
    if seat.timer.limit.is_time() && spent > seat.timer.allowance() {
        return Err(Fault::Misconduct("lost on time".into()));
    }
    seat.timer.charge(spent);
    let illegal = |cause| Fault::Misconduct(format!("played {}, which {cause}", coordinates(cell)));
    board.place(cell).map_err(illegal)?;
    Ok(psq::Move { cell, milliseconds: spent.as_millis() as u64 })
}
