//! The tracker's state, and what its owner can ask of it.

mod events;
mod settling;

use shakmaty::{Bitboard, Chess, KnownOutcome, Move, Position, uci::UciMove};

use crate::{
    Game, Lights, MAX_PLIES, Mode, Report, START, State,
    contacts::Contacts,
    evidence::Evidence,
    explain::Scene,
    reading::Readings,
    report::Reporter,
    show,
    signal::{Hint, Taps},
    timing::{Millis, PAUSE},
};

/// Where White sits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// On the side that moves first.
    #[default]
    Auto,
    /// On the first two rows of sensors.
    Near,
    Far,
}

/// Why a move from the host was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game has changed since that turn")]
    Late,
    #[error("a person is to move")]
    HumanTurn,
    #[error("the move is illegal")]
    Illegal,
    #[error("the game is too long to record")]
    Full,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    /// The pieces are being set up for a game that came from elsewhere, or for the first.
    #[default]
    SettingUp,
    Playing,
    /// Pieces were knocked over or cleared away, so nothing is a move until they are back.
    Frozen,
    /// The kings have shown this result on these squares. Only they, or a new game, can change it.
    Signalled(KnownOutcome, Bitboard),
}

/// Follows the pieces, referees, and chooses the lights.
///
/// Sensors and lights are named as wired; moves are named as played, wherever White sits.
#[derive(Default)]
pub struct Tracker {
    contacts: Contacts,
    evidence: Evidence,
    game: Game,
    readings: Readings,
    reporter: Reporter,
    phase: Phase,
    mode: Mode,
    reply: Option<Move>,
    taps: Taps,
    /// With the turn that it is for.
    hint: (u32, Hint),
    orientation: Orientation,
    turned: bool,
    now: Millis,
}

impl Tracker {
    /// Takes the sensors' state. The result depends on when they change, not on how often they
    /// are read.
    pub fn sense(&mut self, now: Millis, occupied: Bitboard) {
        self.now = self.now.max(now);
        while let Some(event) = self.contacts.oldest(self.now) {
            self.run_timers(event.at);
            self.contacts.accept(event);
            self.follow(event);
        }
        self.run_timers(self.now);
        self.contacts.sense(self.now, occupied);
        self.find_white();
    }

    /// The moves that have settled.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn lights(&self) -> Lights {
        // Lights follow the raw sensors, so as not to wait out the flicker.
        let occupied = self.as_played(self.contacts.raw());
        let goal = self.readings.current.occupied();
        let nearer_start = (occupied ^ START).count() < (occupied ^ goal).count();
        let mut lights = match self.phase {
            Phase::Playing => {
                let still = self.now - self.evidence.still_since() >= PAUSE;
                let paused = still && self.contacts.raw() == self.contacts.steady();
                let mut lights = self.scene(occupied).lights(paused);
                let untouched = occupied == goal && self.readings.current.is_whole(&self.game);
                if let Hint::Given(m) = self.hint()
                    && untouched
                {
                    show::paint_hint(&mut lights, m);
                }
                lights
            }
            Phase::Signalled(outcome, shown) if occupied == shown => show::result(outcome),
            Phase::Signalled(..) => show::repair(START, occupied),
            Phase::Frozen if nearer_start || self.game.ending().is_some() => {
                show::repair(START, occupied)
            }
            Phase::Frozen | Phase::SettingUp => show::repair(goal, occupied),
        };
        if self.turned {
            lights.turn_round();
        }
        lights
    }

    /// The result that the players have shown with their kings. The game then awaits no reply.
    pub fn signalled(&self) -> Option<KnownOutcome> {
        match self.phase {
            Phase::Signalled(outcome, _) => Some(outcome),
            _ => None,
        }
    }

    /// The turn, once, when the person to move has asked for a hint.
    pub fn take_hint_request(&mut self) -> Option<u32> {
        (self.hint() == Hint::Wanted).then(|| {
            self.hint.1 = Hint::Asked;
            self.reporter.turn
        })
    }

    /// Shows a move as the hint for this turn.
    pub fn advise(&mut self, turn: u32, hint: UciMove) -> Result<(), Refusal> {
        if turn != self.reporter.turn {
            return Err(Refusal::Late);
        }
        self.hint = (turn, Hint::Given(self.check(hint)?));
        Ok(())
    }

    /// The next thing that a listener has not been told.
    pub fn report(&mut self) -> Option<Report> {
        let state = match self.game.ending() {
            Some(ending) => State::Over(ending),
            None if self.signalled().is_some() => State::Play,
            None if self.mode.is_human(self.game.position().turn()) => State::Play,
            None => State::Wait,
        };
        self.reporter.next(&self.game, state)
    }

    /// Reports the whole game again, for a new listener.
    pub fn report_again(&mut self) {
        self.reporter.start_over();
    }

    /// Changes the sides, and withdraws the opponent's reply.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.reply = None;
        self.reporter.changed_after(self.game.plies());
        self.explain(self.now);
    }

    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.orientation = orientation;
        if orientation != Orientation::Auto && self.turned != (orientation == Orientation::Far) {
            self.turned = !self.turned;
            self.set_up();
        }
    }

    /// Shows the opponent's move, which is recorded once it has been made on the board.
    pub fn reply(&mut self, turn: u32, reply: UciMove) -> Result<(), Refusal> {
        if turn != self.reporter.turn {
            return Err(Refusal::Late);
        }
        if self.mode.is_human(self.game.position().turn()) {
            return Err(Refusal::HumanTurn);
        }
        self.reply = Some(self.check(reply)?);
        self.explain(self.now);
        Ok(())
    }

    /// Replaces the game, and guides the pieces to its position. Castling must be standard.
    pub fn load(&mut self, start: Chess) {
        self.game.restart(start);
        self.reporter.start_over();
        self.set_up();
    }

    /// Adds a move that was not made on this board, and guides the pieces to the new position.
    pub fn push(&mut self, m: UciMove) -> Result<(), Refusal> {
        let m = self.check(m)?;
        self.reporter.changed_after(self.game.plies());
        self.game.push(m);
        self.set_up();
        Ok(())
    }

    fn hint(&self) -> Hint {
        if self.hint.0 == self.reporter.turn { self.hint.1 } else { Hint::None }
    }

    fn check(&self, m: UciMove) -> Result<Move, Refusal> {
        if self.game.plies() == MAX_PLIES {
            return Err(Refusal::Full);
        }
        m.to_move(self.game.position()).map_err(|_| Refusal::Illegal)
    }

    fn set_up(&mut self) {
        self.reply = None;
        self.readings = Readings::of_record(&self.game);
        self.phase = Phase::SettingUp;
        self.find_white();
        self.explain(self.now);
    }

    /// The start position looks the same from both sides, so White is whoever lifts a piece from
    /// it. Any other position shows which way round it stands.
    fn find_white(&mut self) {
        if self.orientation != Orientation::Auto {
            return;
        }
        let current = &self.readings.current;
        let (occupied, goal) = (self.as_played(self.contacts.raw()), current.occupied());
        let missing = goal & !occupied;
        let turn = match self.phase {
            Phase::SettingUp => (occupied.rotate_180() ^ goal).count() < (occupied ^ goal).count(),
            Phase::Playing if self.game.plies() == 0 && current.plies() == 0 && goal == START => {
                missing.any() && missing.is_subset(current.position.them())
            }
            _ => false,
        };
        if turn {
            self.turned = !self.turned;
            self.evidence.turn_round();
            self.readings = Readings::of_record(&self.game);
        }
    }

    fn as_played(&self, wired: Bitboard) -> Bitboard {
        if self.turned { wired.rotate_180() } else { wired }
    }

    fn occupied(&self) -> Bitboard {
        self.as_played(self.contacts.steady())
    }

    fn scene(&self, occupied: Bitboard) -> Scene<'_> {
        let Self { game, readings, evidence, .. } = self;
        Scene { game, readings, evidence, mode: self.mode, reply: self.reply, occupied }
    }
}
