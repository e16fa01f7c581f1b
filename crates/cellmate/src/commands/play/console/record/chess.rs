//! The chess games of a sitting, in one PGN file after any that it already holds.

use anyhow::{Context, bail, ensure};
use cellmate_engine::chess::{Game, convert};
use cellmate_formats::{
    pgn,
    store::{GameFile, Kind, Scoresheet, today},
    text,
};
use cellmate_link::{
    Request, Response,
    chess::{Command, LOG_PLIES, Outcome, Reply},
};
use shakmaty::{Chess, Color, KnownOutcome, Position};

use super::{Source, Target};
use crate::messages;

const EVENT: &str = "Cellmate console";

pub struct ChessRecord {
    sheet: Scoresheet,
    game: Game,
    /// The console has asked for the book's key or a search, so the next move is the computer's.
    thought: bool,
}

fn new_text() -> pgn::Game {
    let mut text = pgn::Game::new(Chess::default(), []);
    let [year, month, day] = today();
    text.set_tag("Event", EVENT);
    text.set_tag("Date", format!("{year}.{month:02}.{day:02}"));
    text.set_tag("White", "Human");
    text.set_tag("Black", "Human");
    text
}

impl ChessRecord {
    pub fn new(file: GameFile) -> Self {
        Self::on(Scoresheet::new(file, new_text()))
    }

    fn on(sheet: Scoresheet) -> Self {
        let mut game = Game::new(sheet.game().start.clone());
        sheet.game().moves().for_each(|played| game.play(played));
        Self { sheet, game, thought: false }
    }

    pub fn resume(file: GameFile, Source { store, path, target }: Source) -> anyhow::Result<Self> {
        let name = path.display();
        let own = if target == Target::Same { file.last_game() } else { store.last_game(path) };
        let last = own?.with_context(|| format!("{name}: there is no game"))?;
        last.warnings.iter().for_each(messages::warn);
        let plies = last.game.main.plies.len();
        ensure!(last.game.moves().count() == plies, "{name}: a game with a null move cannot go on");
        ensure!(
            plies <= LOG_PLIES.into(),
            "{name}: {plies} plies, and the core's log holds {LOG_PLIES}"
        );
        ensure!(
            !convert::needs_chess960(&last.game.start),
            "{name}: the core does not play Chess960"
        );
        let ours = last.game.tag("Event") == Some(EVENT) && text::is_plain_file(path);
        Ok(Self::on(match target {
            Target::Other => Scoresheet::new(file, last.game),
            Target::Unnamed if ours => Scoresheet::resume(store.game_file(path, Kind::PGN)?, last),
            Target::Unnamed | Target::Same => Scoresheet::resume(file, last),
        }))
    }

    pub fn black_to_move(&self) -> bool {
        self.game.position().turn() == Color::Black
    }

    pub fn requests(&self) -> Vec<Request> {
        let (planes, state) = convert::position_to_link(&self.sheet.game().start);
        let moves =
            self.game.moves().iter().map(|&played| Command::Commit(convert::move_to_link(played)));
        planes.commands(state).into_iter().chain(moves).map(|command| command.encode(0)).collect()
    }

    pub fn note(&mut self, request: Request, response: Response) -> anyhow::Result<()> {
        let command = Command::decode(request)?;
        let thinks = matches!(command, Command::ReadKey | Command::Search { .. });
        let thought = std::mem::replace(&mut self.thought, thinks);
        let mover = if self.black_to_move() { "Black" } else { "White" };
        let played = match (command, Reply::decode(response)) {
            (Command::NewGame, _) => {
                self.sheet.begin(new_text());
                self.game = Game::default();
                return Ok(());
            }
            (Command::Commit(played), Some(Reply::Played(_))) => {
                let Some(legal) = convert::move_from_link(played, self.game.position()) else {
                    bail!("the core played the illegal move {played}");
                };
                self.game.play(legal);
                Some(legal)
            }
            (Command::TakeBack, Some(Reply::Played(_))) => {
                self.game.undo();
                None
            }
            _ => return Ok(()),
        };
        let winner = !self.game.position().turn();
        let outcome = match self.game.outcome() {
            Outcome::Ongoing => shakmaty::Outcome::Unknown,
            Outcome::Checkmate => KnownOutcome::Decisive { winner }.into(),
            _ => KnownOutcome::Draw.into(),
        };
        Ok(self.sheet.change(|text| {
            match played {
                Some(legal) => text.main.plies.push(pgn::Ply::new(legal)),
                None => drop(text.main.plies.pop()),
            }
            if thought && played.is_some() {
                text.set_tag(mover, "Cellmate");
            }
            text.outcome = outcome;
        })?)
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        Ok(self.sheet.save()?)
    }
}
