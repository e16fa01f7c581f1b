//! `cellmate book show`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use cellmate_engine::book::Book;
use cellmate_formats::{fen, notation};
use shakmaty::{Chess, Position};

use crate::messages::{say, warn};

/// List a book's moves in a position, with their weights
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate book show games.bin --moves 'e4 c5'")]
pub struct Args {
    /// A Polyglot book or a grown one [default: the built-in book]
    book: Option<PathBuf>,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in any notation
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let book = args.book.map_or_else(|| Ok(Book::built_in()), Book::open)?;
    let mut position = Chess::default();
    if let Some(text) = args.fen {
        let parsed = fen::parse(&text)?;
        parsed.warnings.iter().for_each(warn);
        position = parsed.position;
    }
    let words = args.moves.split(|c: char| c.is_whitespace() || c == '.');
    for word in words.filter(|word| !word.chars().all(|c| c.is_ascii_digit())) {
        position.play_unchecked(notation::parse_move(&position, word)?);
    }
    let moves = book.moves(&position)?;
    if moves.is_empty() {
        say("the book has no move here");
    }
    let total: f64 = moves.iter().map(|entry| f64::from(entry.weight)).sum();
    for entry in moves {
        let share = 100.0 * f64::from(entry.weight) / total.max(1.0);
        let san = notation::san(&position, entry.played);
        writeln!(io::stdout(), "{san:<7} {:>5} {share:>5.1}%", entry.weight)?;
    }
    Ok(())
}
