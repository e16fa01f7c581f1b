//! The person at the board as a UCI engine. The GUI owns the game, and the board follows it.

use std::{
    io::{self, Write},
    sync::mpsc::{Receiver, RecvTimeoutError, sync_channel},
    time::Duration,
};

use anyhow::Result;
use cellmate_engine::{
    chess::Game,
    protocol::uci::{self, Command},
};
use cellmate_formats::{chess960, excerpt, fen::FenError, text};
use cellmate_sensor::protocol;
use cellmate_tracker::Mode;
use shakmaty::{Move, Position, uci::UciMove};

use super::{
    client::{self, Client, View},
    record::shared_plies,
};

/// A `go` that has had no `bestmove`.
struct Request {
    game: Option<Game>,
    made: Option<Move>,
    /// The answer must wait for `stop` or `ponderhit`.
    held: bool,
}

pub struct Gui {
    lines: Receiver<Result<String, String>>,
    position: Result<Game, String>,
    request: Option<Request>,
    pub has_quit: bool,
}

fn say(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

fn inform(text: &str) -> io::Result<()> {
    say(format_args!("info string {text}"))
}

fn read_game(start: &str, moves: &str) -> Result<Game, String> {
    let game = uci::read_game(start, moves, &mut |warning| _ = inform(warning))?;
    if chess960::is_needed(&game.positions()[0]) {
        return Err(FenError::Chess960.to_string());
    }
    client::fits(&game).then_some(game).ok_or("the board cannot hold this game".into())
}

impl Gui {
    pub fn listen() -> Result<Self> {
        let (sender, lines) = sync_channel(16);
        text::listen(io::stdin(), move |line| line.is_some_and(|line| sender.send(line).is_ok()))?;
        Ok(Self { lines, position: Ok(Game::default()), request: None, has_quit: false })
    }

    pub fn wants_a_move(&self) -> bool {
        self.request
            .as_ref()
            .is_some_and(|request| request.game.is_some() && request.made.is_none())
    }

    /// Obeys the GUI's next line, if it comes in time.
    pub fn poll(&mut self, client: &mut Client, patience: Duration) -> io::Result<()> {
        match self.lines.recv_timeout(patience) {
            Ok(Ok(line)) => self.obey(&line, client),
            Ok(Err(cause)) => self.set_position(Err(cause)),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => self.obey("quit", client),
        }
    }

    fn obey(&mut self, line: &str, client: &mut Client) -> io::Result<()> {
        match uci::parse(line) {
            Command::Uci => {
                say(concat!("id name Cellmate sensor board ", env!("CARGO_PKG_VERSION")))?;
                say("id author the person at the board\nuciok")?;
            }
            Command::IsReady => say("readyok")?,
            Command::Position { start, moves } => self.set_position(read_game(start, moves))?,
            Command::Go(go) => {
                self.answer()?;
                let game = self
                    .position
                    .clone()
                    .ok()
                    .filter(|game| !game.position().legal_moves().is_empty());
                self.request = Some(Request { game, made: None, held: go.infinite || go.ponder });
                self.seat_the_person(client);
                self.answer_if_due()?;
            }
            Command::PonderHit => {
                self.request.iter_mut().for_each(|request| request.held = false);
                self.answer_if_due()?;
            }
            Command::Stop => self.answer()?,
            Command::Quit => self.quit()?,
            Command::SetOption { name, .. } => {
                inform(&format!("there is no option `{}`", excerpt(name)))?
            }
            Command::Unknown if !line.trim().is_empty() => {
                inform(&format!("unknown command `{}`", excerpt(line)))?;
            }
            Command::NewGame | Command::Ignored | Command::Unknown => {}
        }
        Ok(())
    }

    fn set_position(&mut self, position: Result<Game, String>) -> io::Result<()> {
        self.position = position;
        self.position
            .as_ref()
            .err()
            .map_or(Ok(()), |cause| inform(&format!("bad position: {cause}")))
    }

    pub fn quit(&mut self) -> io::Result<()> {
        self.has_quit = true;
        self.answer()
    }

    /// Gives the person the side to move. The board answers with its state.
    pub fn seat_the_person(&self, client: &mut Client) {
        if let Some(Request { game: Some(game), .. }) = &self.request {
            client.send(&protocol::Command::Mode(
                game.position().turn().fold_wb(Mode::White, Mode::Black),
            ));
        }
    }

    /// Leads the board to the GUI's position, and takes the person's move from there.
    pub fn follow(&mut self, view: &View, client: &mut Client) -> io::Result<()> {
        let wanted = self.wants_a_move();
        let Some(Request { game: Some(game), made, .. }) = self.request.as_mut().filter(|_| wanted)
        else {
            return Ok(());
        };
        let (plies, on_board) = (game.moves().len(), view.game.moves());
        match shared_plies(game, &view.game) {
            Some(shared) if shared == plies && on_board.len() <= plies + 1 => {
                *made = on_board.get(plies).copied()
            }
            Some(shared) if shared + 1 == plies && shared == on_board.len() => {
                client.reply(view.turn, game.moves()[shared]);
            }
            _ => client.load(game, plies.saturating_sub(1)),
        }
        self.answer_if_due()
    }

    fn answer_if_due(&mut self) -> io::Result<()> {
        let held = self.request.as_ref().is_some_and(|request| request.held);
        if held || self.wants_a_move() { Ok(()) } else { self.answer() }
    }

    /// A person who has not moved is never given a move.
    fn answer(&mut self) -> io::Result<()> {
        let Some(request) = self.request.take() else { return Ok(()) };
        say(format_args!("bestmove {}", request.made.map_or(UciMove::Null, UciMove::from_standard)))
    }
}
