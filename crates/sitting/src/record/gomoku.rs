//! The Gomoku game, in a .psq file. Such a file holds one game, so an earlier one moves aside, and
//! a branch from a game that had ended gets a file of its own.

use std::iter;

use anyhow::{Context, anyhow, ensure};
use cellmate_engine::gomoku::{Board, psq};
use cellmate_formats::{
    store::{GameFile, Kind},
    text,
};
use cellmate_link::{
    Request, Response,
    gomoku::{Command, Outcome, Reply, Rule},
};
use cellmate_sim::console::{Ending, layout::GOMOKU_SIZE};

use super::{Progress, Source, Target, warn};

pub struct GomokuRecord {
    file: GameFile,
    branch: Option<GameFile>,
    text: psq::Record,
    /// The forms of this game that stand for good. Going back and forth in them writes nothing.
    kept: Vec<psq::Game>,
    /// The format has no place for it.
    pub ending: Ending,
    /// Where the games after this one go, if not to its file.
    pub next_file: Option<GameFile>,
}

fn empty_game(rule: Rule) -> psq::Record {
    psq::Record::new(psq::Game::new(GOMOKU_SIZE, []), rule)
}

fn has_ended(psq::Record { game, rule, .. }: &psq::Record) -> bool {
    let mut board = Board::new(game.size, *rule);
    game.cells().any(|cell| board.place(cell).is_err()) || board.outcome() != Outcome::Ongoing
}

fn check_size(size: u8) -> anyhow::Result<()> {
    ensure!(size == GOMOKU_SIZE, "the console's board is 15x15, not {size}x{size}");
    Ok(())
}

impl GomokuRecord {
    pub fn new(mut file: GameFile) -> Self {
        for &rule in Rule::ALL {
            file.reopen(&empty_game(rule).to_string());
        }
        Self {
            file,
            branch: None,
            text: empty_game(Rule::Freestyle),
            kept: Vec::new(),
            ending: Ending::None,
            next_file: None,
        }
    }

    pub fn in_memory(record: Option<psq::Record>) -> anyhow::Result<Self> {
        let empty = Self::new(GameFile::in_memory(Kind::PSQ));
        let Some(text) = record else { return Ok(empty) };
        check_size(text.game.size)?;
        let mut board = Board::new(text.game.size, text.rule);
        for cell in text.game.cells() {
            board.place(cell).map_err(|cause| anyhow!("{cell} {cause}"))?;
        }
        Ok(Self { text, ..empty })
    }

    pub fn text(&self) -> &psq::Record {
        &self.text
    }

    pub fn resume(file: GameFile, Source { store, path, target }: Source) -> anyhow::Result<Self> {
        let (text, warning) = text::open_with(path, store.dialect)?.read_all()?;
        warning.iter().for_each(|warning| warn(store, warning));
        let record: psq::Record = text.parse().with_context(|| path.display().to_string())?;
        let game = &record.game;
        check_size(game.size).with_context(|| path.display().to_string())?;
        let bare = psq::Record::new(psq::Game::new(game.size, game.cells()), record.rule);
        let ours = text::is_plain_file(path) && text.trim_end() == bare.to_string().trim_end();
        let mut file = match target {
            Target::Unnamed if ours => store.game_file(path, Kind::PSQ)?,
            _ => file,
        };
        let in_place = ours && target != Target::Other && file.reopen(&text);
        let is_kept = target != Target::Other && (!in_place || has_ended(&record));
        let branch = (is_kept && has_ended(&record)).then(|| file.sibling());
        let kept = Vec::from_iter(is_kept.then(|| game.clone()));
        Ok(Self { file, branch, text: record, kept, ending: Ending::None, next_file: None })
    }

    pub fn black_to_move(&self) -> bool {
        self.text.game.moves.len().is_multiple_of(2)
    }

    pub fn has_ended(&self) -> bool {
        self.ending != Ending::None || has_ended(&self.text)
    }

    pub fn progress(&self) -> Option<Progress<'_>> {
        let (file, plies) =
            (self.branch.as_ref().unwrap_or(&self.file).path()?, self.text.game.moves.len());
        (plies > 0).then(|| Progress { file, plies, is_open: !self.has_ended() && !self.is_kept() })
    }

    pub fn requests(&self) -> Vec<Request> {
        let commands = iter::once(Command::NewGame(self.text.rule));
        commands
            .chain(self.text.game.cells().map(Command::Place))
            .map(|command| command.encode(0))
            .collect()
    }

    pub fn note(&mut self, request: Request, response: Response) -> anyhow::Result<()> {
        match (Command::decode(request)?, Reply::decode(response)) {
            (Command::NewGame(rule), _) => {
                if let Some(file) = self.next_file.take() {
                    *self = Self::new(file);
                }
                if !self.text.game.moves.is_empty() || !self.kept.is_empty() {
                    self.file.close_game();
                }
                (self.text, self.branch, self.kept) = (empty_game(rule), None, Vec::new());
                return Ok(());
            }
            (Command::Place(cell), Some(Reply::Played(_))) => {
                self.text.game.moves.push(psq::Move { cell, milliseconds: 0 });
            }
            (Command::TakeBack, Some(Reply::Played(_))) => {
                if has_ended(&self.text) && !self.is_kept() {
                    self.kept.push(self.text.game.clone());
                    self.branch = Some(self.file.sibling());
                }
                self.text.game.moves.pop();
            }
            _ => return Ok(()),
        }
        self.save()
    }

    fn is_kept(&self) -> bool {
        let length = self.text.game.moves.len();
        self.kept.iter().any(|kept| kept.cells().take(length).eq(self.text.game.cells()))
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        let is_kept = self.is_kept();
        let file = self.branch.as_mut().unwrap_or(&mut self.file);
        let has_nothing_new =
            is_kept || self.text.game.moves.is_empty() && file.has_earlier_games();
        if !has_nothing_new {
            file.save(&self.text.to_string())?;
        }
        Ok(())
    }
}
