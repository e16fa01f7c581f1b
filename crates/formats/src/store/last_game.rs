//! The last game of a PGN file, found without reading the others.

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

use super::{GameFile, Store, game_file::encoding_of};
use crate::atomic::{leftovers, splice::read_at};
use crate::{
    Dialect, Language, Problem, atomic,
    pgn::{self, Entry, Game, MAX_GAME_BYTES},
    text::{self, Lines},
};

/// How much of a file's end is read: enough for most games, and then for any two.
const WINDOWS: [u64; 2] = [64 << 10, 2 * MAX_GAME_BYTES as u64];

/// A game to resume.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LastGame {
    pub game: Game,
    pub warnings: Vec<Problem>,
    /// The file's text from the game on, if writing the game in its place loses nothing.
    pub(super) replaceable: Option<String>,
}

impl LastGame {
    fn new(entry: Entry, replaceable: Option<String>) -> Self {
        Self { game: entry.game, warnings: entry.warnings, replaceable }
    }
}

impl Store {
    /// `None` if the file holds no game.
    pub fn last_game(&self, path: &Path) -> Result<Option<LastGame>, Problem> {
        if text::is_plain_file(path)
            && let Ok(file) = File::open(path)
        {
            leftovers::clear(atomic::folder_of(&atomic::real_path(path)));
            return read_end(&file, path, self.dialect);
        }
        let last = pgn::Reader::new(text::open_with(path, self.dialect)?).last().transpose()?;
        Ok(last.map(|entry| LastGame::new(entry, None)))
    }
}

impl GameFile {
    /// `None` if there is no file yet, or it holds no game.
    pub fn last_game(&self) -> Result<Option<LastGame>, Problem> {
        let Some((file, path)) = self.held.as_ref().zip(self.path()) else { return Ok(None) };
        read_end(file, path, self.store.dialect)
    }
}

fn read_end(file: &File, path: &Path, dialect: Dialect) -> Result<Option<LastGame>, Problem> {
    let name = path.display().to_string();
    let unreadable = |error: io::Error| {
        let cause = format!("cannot be read: {error}");
        Problem { file: name.as_str().into(), line: None, game: None, cause }
    };
    let length = file.metadata().map_err(unreadable)?.len();
    let encoding = encoding_of(file, dialect).map_err(unreadable)?;
    // A window lacks the byte-order mark that would tell the reader of UTF-16.
    let told = Some(encoding).filter(|found| found.0 != encoding_rs::UTF_8).or(dialect.encoding);
    let dialect = Dialect { encoding: told, ..dialect };
    for size in WINDOWS {
        let start = length.saturating_sub(size) & !1;
        let window = read_at(file, start, (length - start) as usize).map_err(unreadable)?;
        let games = pgn::Reader::new(Lines::with_dialect(&name, &window[..], dialect));
        // The window's first game may be cut.
        let last = games.skip(usize::from(start > 0)).last();
        let Some(last) = last else { continue };
        let relocate = |problem: &mut Problem| {
            if start > 0 {
                let before = lines_before(file, start, dialect);
                problem.line = problem.line.zip(before).map(|(line, before)| line + before);
                problem.game = None;
            }
        };
        let mut entry = last.map_err(|mut problem| {
            relocate(&mut problem);
            problem
        })?;
        entry.warnings.iter_mut().for_each(relocate);
        let decoded = encoding.0.decode_without_bom_handling(&window).0;
        let own_text = from_line(&decoded, entry.line).trim_start_matches('\u{feff}');
        let replaceable =
            dialect.language == Language::default() && is_all_in(own_text, &entry.game);
        return Ok(Some(LastGame::new(entry, replaceable.then(|| own_text.to_owned()))));
    }
    Ok(None)
}

/// The lines that end before this byte.
fn lines_before(mut file: &File, end: u64, dialect: Dialect) -> Option<u64> {
    file.rewind().ok()?;
    // The added bytes make the line in which the window starts count exactly once.
    let lines = Lines::with_dialect("", file.take(end).chain(&b"  "[..]), dialect);
    (lines.count() as u64).checked_sub(1)
}

fn from_line(mut text: &str, line: u64) -> &str {
    for _ in 1..line {
        let end = text.find(['\n', '\r']).map_or("", |end| &text[end..]);
        text = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
    }
    text
}

/// Whether the game holds all that the text says.
fn is_all_in(text: &str, game: &Game) -> bool {
    let mut games = pgn::Reader::new(Lines::new("", text.as_bytes()));
    let is_same = |entry: Entry| entry.warnings.is_empty() && entry.game == *game;
    games.next().and_then(Result::ok).is_some_and(is_same)
        && games.next().is_none()
        && games.take_warnings().is_empty()
        && !text.split(['\n', '\r']).any(|line| line.trim_start().starts_with('%'))
}
