//! A board to script: `-e2` lifts, `+e4` places, and a number is the wait before the next word.

use cellmate_formats::fen;
use cellmate_tracker::{Look, Mode, Refusal, Report, State, Tracker};
use shakmaty::{Bitboard, Chess, Position, Square, uci::UciMove};

const USUAL_WAIT: u64 = 200;

pub struct Table {
    pub tracker: Tracker,
    pub occupied: Bitboard,
    pub turn: u32,
    pub state: State,
    now: u64,
    heard: Vec<String>,
}

pub fn squares(names: &str) -> Bitboard {
    names.split_whitespace().map(|name| name.parse::<Square>().unwrap()).collect()
}

impl Table {
    pub fn empty() -> Self {
        let (tracker, occupied) = (Tracker::default(), Bitboard::EMPTY);
        Self { tracker, occupied, turn: 0, state: State::Play, now: 0, heard: Vec::new() }
    }

    /// A game under way, with the pieces in place.
    pub fn after(moves: &str) -> Self {
        Self::set_up(Chess::default(), moves)
    }

    pub fn at(position: &str) -> Self {
        Self::set_up(fen::parse(position).unwrap().position, "")
    }

    fn set_up(start: Chess, moves: &str) -> Self {
        let mut table = Self::empty();
        table.tracker.load(start);
        for m in moves.split_whitespace() {
            table.tracker.push(m.parse().unwrap()).unwrap();
        }
        table.occupied = table.tracker.game().position().board().occupied();
        table.wait(1000);
        table.heard();
        table
    }

    pub fn playing(mut self, mode: Mode) -> Self {
        self.tracker.set_mode(mode);
        self.wait(0);
        self
    }

    pub fn wait(&mut self, time: u64) {
        let end = self.now + time;
        loop {
            self.tracker.sense(self.now, self.occupied);
            while let Some(report) = self.tracker.report() {
                match report {
                    Report::NewGame => self.heard.push("new".into()),
                    Report::Back(plies) => self.heard.push(format!("back{plies}")),
                    Report::Move(_, m) => self.heard.push(m.to_string()),
                    Report::State { turn, state } => (self.turn, self.state) = (turn, state),
                }
            }
            if self.now == end {
                return;
            }
            self.now = end.min(self.now + 10);
        }
    }

    pub fn act(&mut self, script: &str) -> &mut Self {
        let mut waited = false;
        for word in script.split_whitespace() {
            if word.starts_with(['+', '-']) {
                self.wait(if waited { 0 } else { USUAL_WAIT });
                let square: Square = word[1..].parse().unwrap();
                assert_eq!(self.occupied.contains(square), word.starts_with('-'), "{word}");
                self.occupied.toggle(square);
                self.wait(0);
                waited = false;
            } else {
                self.wait(word.parse().unwrap());
                waited = true;
            }
        }
        self
    }

    /// Lifts or places these, one after another.
    pub fn toggle(&mut self, squares: impl IntoIterator<Item = Square>, wait: u64) {
        for square in squares {
            self.occupied.toggle(square);
            self.wait(wait);
        }
    }

    pub fn reply(&mut self, m: &str) -> Result<(), Refusal> {
        self.tracker.reply(self.turn, m.parse::<UciMove>().unwrap())
    }

    /// The reports since the last call.
    pub fn heard(&mut self) -> String {
        std::mem::take(&mut self.heard).join(" ")
    }

    pub fn lit(&self, look: Look) -> Bitboard {
        self.tracker.lights().with(look)
    }

    #[track_caller]
    pub fn shows(&mut self, look: Look, names: &str) -> &mut Self {
        assert_eq!(self.lit(look), squares(names), "{look:?}");
        self
    }

    #[track_caller]
    pub fn is_all(&mut self, look: Look) -> &mut Self {
        assert_eq!(self.lit(look), Bitboard::FULL, "{:?}", self.tracker.lights());
        self
    }

    #[track_caller]
    pub fn reports(&mut self, wanted: &str) -> &mut Self {
        assert_eq!(self.heard(), wanted);
        self
    }
}
