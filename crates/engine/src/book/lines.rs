//! A book as text. Each line is a weight and moves from the start, of which the last is the book's.

use std::{collections::HashMap, fmt, io::Read, path::Path};

use cellmate_formats::{Problem, excerpt, notation, text};
use shakmaty::{Chess, Move, Position};

use super::{
    BookMove,
    polyglot::{self, Entry},
};
use crate::chess::convert::move_to_link;

const HEADER: &str = "cellmate-book 1";

/// A position's moves, and one way to reach it.
struct Page {
    key: u64,
    path: Vec<Move>,
    moves: Vec<BookMove>,
}

/// A book that knows the way to each of its positions, so that it can be keyed by any hash.
/// Its `Display` is the file's text.
#[derive(Default)]
pub struct LineBook {
    pages: Vec<Page>,
    /// Each key's place in `pages`.
    index: HashMap<u64, usize>,
}

impl LineBook {
    /// Whether the file's name says that it holds a book of this kind.
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
    }

    pub fn read(mut lines: text::Lines<impl Read>) -> Result<Self, Problem> {
        let mut book = None;
        while let Some(line) = lines.next().transpose()? {
            if text::is_blank_or_comment(&line.text) {
                continue;
            }
            match &mut book {
                None if line.text.split_whitespace().eq(HEADER.split(' ')) => {
                    book = Some(Self::default());
                }
                None => {
                    let cause = format!("found `{}` in place of `{HEADER}`", excerpt(&line.text));
                    return Err(lines.problem(line.number, cause));
                }
                Some(book) => {
                    book.read_entry(&line.text)
                        .map_err(|cause| lines.problem(line.number, cause))?;
                }
            }
        }
        book.ok_or_else(|| lines.problem(1, format!("the line `{HEADER}` is missing")))
    }

    fn read_entry(&mut self, line: &str) -> Result<(), String> {
        let mut words = line.split_whitespace();
        let weight = words.next().and_then(|word| word.parse::<u8>().ok()).filter(|w| *w > 0);
        let weight = weight.ok_or("an entry starts with a weight from 1 to 255")?.into();
        let last = words.next_back().ok_or("the entry has no move")?;
        let parse = |position: &Chess, word| {
            notation::parse_move(position, word).map_err(|e| e.to_string())
        };
        let (mut position, mut path) = (Chess::default(), Vec::new());
        for word in words {
            let played = parse(&position, word)?;
            position.play_unchecked(played);
            path.push(played);
        }
        self.add(&position, &path, BookMove { played: parse(&position, last)?, weight });
        Ok(())
    }

    /// Adds a move in the position that `path` leads to.
    pub fn add(&mut self, position: &Chess, path: &[Move], entry: BookMove) {
        let key = polyglot::key(position);
        let place = *self.index.entry(key).or_insert_with(|| {
            self.pages.push(Page { key, path: path.to_vec(), moves: Vec::new() });
            self.pages.len() - 1
        });
        self.pages[place].moves.push(entry);
    }

    pub fn moves(&self, position: &Chess) -> &[BookMove] {
        self.index.get(&polyglot::key(position)).map_or(&[], |place| &self.pages[*place].moves)
    }

    pub fn positions(&self) -> usize {
        self.pages.len()
    }

    /// For each position, one way to it from the start, and the book's moves there.
    pub fn pages(&self) -> impl Iterator<Item = (&[Move], &[BookMove])> {
        self.pages.iter().map(|page| (&page.path[..], &page.moves[..]))
    }

    pub(super) fn to_polyglot(&self) -> Vec<u8> {
        let entries = self.pages.iter().flat_map(|page| {
            page.moves.iter().map(|entry| Entry {
                key: page.key,
                code: polyglot::encode_move(entry.played),
                weight: entry.weight,
            })
        });
        polyglot::encode(entries.collect())
    }
}

impl fmt::Display for LineBook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# Written by `cellmate book grow`. Each line is a weight, then moves from the"
        )?;
        writeln!(f, "# start position; the last is the book's. The king castles onto its rook.")?;
        writeln!(f, "{HEADER}")?;
        for page in &self.pages {
            for entry in &page.moves {
                write!(f, "{}", entry.weight)?;
                for played in page.path.iter().chain([&entry.played]) {
                    write!(f, " {}", move_to_link(*played))?;
                }
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
