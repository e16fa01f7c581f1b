//! The host's side of the board's protocol, apart from how the bytes travel.

use anyhow::{Result, ensure};
use cellmate_engine::chess::Game;
use cellmate_formats::excerpt;
use cellmate_sensor::{
    protocol::{Command, MAX_LINE, Message, VERSION},
    signals::{Signal, SignalCommand},
};
use cellmate_tracker::{MAX_PLIES, State};
use shakmaty::{Bitboard, KnownOutcome, Move, uci::UciMove};

/// Why the board has described its game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Cause {
    /// It was asked to, so the game may be any at all.
    Greeting,
    /// The pieces were set up again.
    NewGame,
    #[default]
    Change,
}

/// The board's game, at a moment when the board had told all of it.
#[derive(Clone)]
pub struct View {
    pub game: Game,
    pub turn: u32,
    pub state: State,
    /// The result that the players have shown with their kings.
    pub signalled: Option<KnownOutcome>,
    pub cause: Cause,
}

pub enum News {
    Game(View),
    /// The person to move in this turn wants a hint.
    Hint(u32),
    Sensors(Bitboard),
    Trouble(String),
}

#[derive(Default)]
pub struct Client {
    outgoing: Vec<u8>,
    line: Vec<u8>,
    /// Only what follows the greeting with this number is heard.
    hello: u32,
    greeted: bool,
    game: Game,
    signalled: Option<KnownOutcome>,
    cause: Cause,
}

/// Whether the board can hold this game.
pub fn fits(game: &Game) -> bool {
    let start = Command::Game(game.positions()[0].clone());
    game.moves().len() < MAX_PLIES && Command::parse(&start.to_string()) == Ok(start)
}

impl Client {
    /// Starts afresh, on a line that may hold the halves of old messages.
    pub fn connect(&mut self) {
        // Older firmware refuses this line, but before the greeting, where nothing is heard.
        self.outgoing = format!("\n{}\n", SignalCommand::Listen).into_bytes();
        self.line.clear();
        self.hello = fastrand::u32(..);
    }

    pub fn send(&mut self, command: &Command) {
        self.outgoing.extend(format!("{command}\n").bytes());
    }

    /// Asks for the whole game, and ignores all that the board says before it.
    pub fn greet(&mut self) {
        self.hello = self.hello.wrapping_add(1);
        self.greeted = false;
        self.send(&Command::Hello(self.hello));
    }

    pub fn is_greeted(&self) -> bool {
        self.greeted
    }

    /// Puts the first `plies` plies of a game on the board, whose lights then guide the pieces.
    pub fn load(&mut self, game: &Game, plies: usize) {
        self.send(&Command::Game(game.positions()[0].clone()));
        for &m in &game.moves()[..plies] {
            self.send(&Command::Push(UciMove::from_standard(m)));
        }
        self.greet();
    }

    pub fn reply(&mut self, turn: u32, m: Move) {
        self.send(&Command::Reply(turn, UciMove::from_standard(m)));
    }

    pub fn advise(&mut self, turn: u32, m: Move) {
        let command = SignalCommand::Advise(turn, UciMove::from_standard(m));
        self.outgoing.extend(format!("{command}\n").bytes());
    }

    pub fn take_outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn receive(&mut self, byte: u8) -> Result<Option<News>> {
        if byte != b'\n' {
            self.line.extend((self.line.len() <= MAX_LINE).then_some(byte));
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
        let message = Message::parse(&line);
        if let Ok(Message::Greeting { version, number }) = message {
            ensure!(
                version == VERSION,
                "the board speaks version {version} of its protocol, and this program version {VERSION}"
            );
            self.greeted = number == self.hello;
            (self.cause, self.signalled) = (Cause::Greeting, None);
        } else if let Some(signal) = Signal::parse(&line).filter(|_| self.greeted) {
            match signal {
                Signal::Result(outcome) => self.signalled = outcome.known(),
                Signal::Hint(turn) => return Ok(Some(News::Hint(turn))),
                _ => {}
            }
        } else if self.greeted && !line.trim().is_empty() {
            return Ok(message.ok().and_then(|message| self.follow(message)).unwrap_or_else(
                || {
                    self.greet();
                    Some(News::Trouble(format!(
                        "`{}` makes no sense here, so it is asked again",
                        excerpt(line.trim())
                    )))
                },
            ));
        }
        Ok(None)
    }

    /// The news in a message, if it follows from those before it.
    fn follow(&mut self, message: Message) -> Option<Option<News>> {
        let plies = self.game.moves().len();
        match message {
            Message::Game(start) => {
                self.game = Game::new(start);
                if self.cause == Cause::Change {
                    self.cause = Cause::NewGame;
                }
            }
            Message::Back(kept) if kept <= plies => {
                (kept..plies).for_each(|_| _ = self.game.undo())
            }
            Message::Move(ply, m) if ply == plies + 1 => {
                self.game.play(m.to_move(self.game.position()).ok()?);
            }
            Message::State(turn, state) => {
                let (game, cause) = (self.game.clone(), std::mem::take(&mut self.cause));
                let signalled = self.signalled;
                return Some(Some(News::Game(View { game, turn, state, signalled, cause })));
            }
            Message::Sensors(occupied) => return Some(Some(News::Sensors(occupied))),
            Message::Error(cause) => return Some(Some(News::Trouble(excerpt(cause)))),
            Message::Greeting { .. } | Message::Back(_) | Message::Move(..) => return None,
        }
        Some(None)
    }
}
