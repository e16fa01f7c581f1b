//! Opening books: Polyglot files, and the small book that Cellmate grew from the main lines.
//!
//! ```
//! use cellmate_engine::book::Book;
//!
//! let start = shakmaty::Chess::default();
//! let chosen = Book::built_in().choose(&start, &[], &mut fastrand::Rng::with_seed(1)).unwrap();
//! assert!(chosen.is_some());
//! ```

mod build;
mod grow;
mod lines;
mod polyglot;
mod repertoire;

use std::{
    cell::RefCell,
    cmp::Reverse,
    fs::File,
    io::{self, Cursor},
    path::Path,
};

pub use build::Builder;
use cellmate_formats::{Problem, fen, text};
pub use grow::{Growth, weigh};
pub use lines::LineBook;
pub use repertoire::{Choice, Repertoire};
use shakmaty::{Chess, Move};

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error("the book {name} cannot be read: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("the book {name} is damaged or is not a Polyglot book: {cause}")]
    Damaged { name: String, cause: String },
    #[error(transparent)]
    Text(#[from] Problem),
}

/// A legal move, and how much the book likes it. A move of weight 0 is never chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub played: Move,
    pub weight: u16,
}

/// A book to look moves up in. A Polyglot file stays on disk, so its size costs no memory.
pub struct Book {
    name: String,
    table: RefCell<polyglot::Table>,
}

impl Book {
    /// The book that is part of the program.
    pub fn built_in() -> Self {
        let text = text::Lines::new("built_in.txt", &include_bytes!("built_in.txt")[..]);
        let book = LineBook::read(text).map_err(BookError::Text);
        book.and_then(|book| Self::from_polyglot("built in", book.to_polyglot()))
            .expect("a test reads the built-in book")
    }

    /// Opens and checks a Polyglot file, or a [`LineBook`] if the name ends in `.txt`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if LineBook::is_named(path) {
            return Self::from_polyglot(&name, LineBook::read(text::open(path)?)?.to_polyglot());
        }
        // Opening a pipe would wait for a writer.
        let file = path.metadata().and_then(|found| match found.is_file() {
            true => File::open(path),
            false => Err(io::Error::other("it is not a file")),
        });
        Self::new(name, file.map_err(polyglot::Fault::Io).and_then(polyglot::Table::new))
    }

    /// Checks the bytes of a Polyglot book. `name` is what messages call it.
    pub fn from_polyglot(name: &str, bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::new(name.to_owned(), polyglot::Table::new(Cursor::new(bytes)))
    }

    fn new(
        name: String,
        table: Result<polyglot::Table, polyglot::Fault>,
    ) -> Result<Self, BookError> {
        let table = table.map_err(|fault| fault.in_book(&name))?;
        Ok(Self { name, table: RefCell::new(table) })
    }

    /// The book's moves here, heaviest first.
    pub fn moves(&self, position: &Chess) -> Result<Vec<BookMove>, BookError> {
        let entries = self.table.borrow_mut().find(polyglot::key(position));
        let mut moves: Vec<BookMove> = Vec::new();
        for entry in entries.map_err(|fault| fault.in_book(&self.name))? {
            let played = entry.coordinates().to_move(position).map_err(|_| {
                let (text, fen) = (entry.coordinates(), fen::format(position));
                polyglot::Fault::Damage(format!("its move {text} is illegal in {fen}"))
                    .in_book(&self.name)
            })?;
            match moves.iter_mut().find(|known| known.played == played) {
                Some(known) => known.weight = known.weight.saturating_add(entry.weight),
                None => moves.push(BookMove { played, weight: entry.weight }),
            }
        }
        moves.sort_by_key(|found| Reverse(found.weight));
        Ok(moves)
    }

    /// Draws a move by weight from those `allowed`, or from all when that is empty.
    pub fn choose(
        &self,
        position: &Chess,
        allowed: &[Move],
        random: &mut fastrand::Rng,
    ) -> Result<Option<Move>, BookError> {
        let mut moves = self.moves(position)?;
        moves.retain(|found| allowed.is_empty() || allowed.contains(&found.played));
        let total: u32 = moves.iter().map(|found| u32::from(found.weight)).sum();
        let drawn = random.u32(..total.max(1));
        let mut passed = 0;
        let chosen = moves.iter().find(|found| {
            passed += u32::from(found.weight);
            drawn < passed
        });
        Ok(chosen.map(|found| found.played))
    }
}
