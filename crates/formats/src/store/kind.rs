//! What a file holds, told from its first bytes.

use std::{fs::File, io};

use shakmaty::Chess;

use crate::atomic::splice::read_at;
use crate::{
    Dialect, pgn,
    text::{self, Lines},
};

const HEAD_BYTES: usize = 64 << 10;

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// Completes "it is not ...".
    pub(super) name: &'static str,
    pub(super) extension: &'static str,
    pub(super) holds_one_game: bool,
    recognise: fn(&[u8], Dialect) -> bool,
}

impl Kind {
    pub const PGN: Self = Self::new("a PGN file", "pgn", is_pgn);
    pub const PSQ: Self = Self { holds_one_game: true, ..Self::new("a .psq file", "psq", is_psq) };
    pub const PNG: Self = Self::new("a PNG picture", "png", |head, _| head.starts_with(b"\x89PNG"));
    pub const SVG: Self = Self::new("an SVG picture", "svg", is_svg);

    /// `recognise` gets up to the first 64 KiB of a file that is not empty.
    pub const fn new(
        name: &'static str,
        extension: &'static str,
        recognise: fn(&[u8], Dialect) -> bool,
    ) -> Self {
        Self { name, extension, holds_one_game: false, recognise }
    }

    /// The same kind, under another name in messages.
    pub const fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// An empty file is of every kind.
    pub(super) fn fits(self, file: &File, dialect: Dialect) -> io::Result<bool> {
        let head = read_at(file, 0, HEAD_BYTES)?;
        Ok(head.is_empty() || (self.recognise)(&head, dialect))
    }
}

/// The lines that are neither blank nor comments.
fn contents(head: &[u8], dialect: Dialect) -> impl Iterator<Item = Option<text::Line>> {
    let lines = Lines::with_dialect("", head, dialect).map(Result::ok);
    lines.filter(|line| !line.as_ref().is_some_and(|line| text::is_blank_or_comment(&line.text)))
}

fn is_pgn(head: &[u8], dialect: Dialect) -> bool {
    let Some(first) = contents(head, dialect).next() else { return true };
    let opens_the_file = |entry: pgn::Entry| {
        first.is_some_and(|first| first.number == entry.line)
            && (entry.game.moves().next().is_some() || entry.game.start != Chess::default())
    };
    let mut games = pgn::Reader::new(Lines::with_dialect("", head, dialect));
    contents(head, dialect).flatten().any(|line| pgn::is_tag_line(line.text.trim()))
        || games.next().and_then(Result::ok).is_some_and(opens_the_file)
}

fn is_psq(head: &[u8], dialect: Dialect) -> bool {
    let first = contents(head, dialect).next().flatten();
    first.is_some_and(|line| line.text.trim_start().starts_with("Piskvorky"))
}

fn is_svg(head: &[u8], _: Dialect) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut elements = text.trim_start_matches('\u{feff}').trim_start().split('<');
    elements.next() == Some("")
        && elements
            .find(|tag| !tag.starts_with(['?', '!']))
            .is_some_and(|tag| tag.starts_with("svg"))
}
