//! `cellmate book grow`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use cellmate_engine::{
    book::{Growth, LineBook, Repertoire, weigh},
    chess::{Driver, Limits},
};
use cellmate_formats::{pgn, store::Store, text};
use clap::value_parser;
use indicatif::ProgressBar;

use crate::{Globals, messages::say};

/// Grow a small book from the engine's own searches
///
/// The book is saved after each position. Run the command again to resume, or to grow it further.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate book grow mine.txt --backend model --positions 300")]
pub struct Args {
    /// The book to make or continue; its name ends in .txt
    book: PathBuf,
    /// Begin with every position of these games' main lines, and only their moves there. A move marked
    /// ? or ?! is answered and not played
    #[arg(long, value_name = "PGN")]
    lines: Option<PathBuf>,
    /// Stop when the book has this many positions
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u16).range(1..))]
    positions: u16,
    /// Search each position until this many nodes are spent and the iteration is finished
    #[arg(long, default_value_t = 5_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let path = &args.book;
    ensure!(LineBook::is_named(path), "a grown book is text, so its name must end in .txt");
    // Whatever is there is read as a book, or refused, before anything is written.
    let mut output = Store::default().output_unless(path, |_| Ok(None))?;
    let mut book =
        if path.exists() { LineBook::read(text::open(path)?)? } else { LineBook::default() };
    let repertoire = args.lines.as_deref().map(read_lines).transpose()?.unwrap_or_default();
    let mut driver = Driver::open(&globals.backend)?;
    let limits = Limits { soft_nodes: Some(args.nodes), lines: Growth::WIDTH, ..Limits::default() };
    let wanted = repertoire.choices().len().max(args.positions.into());
    let progress = ProgressBar::new(wanted as u64).with_position(book.positions() as u64);
    for choice in repertoire.choices() {
        let game = choice.game();
        if book.moves(game.position()).is_empty() {
            driver.new_game();
            for entry in choice.weigh(&mut driver, &limits)? {
                book.add(game.position(), game.moves(), entry);
            }
            output.write(book.to_string())?;
            progress.inc(1);
        }
    }
    let mut growth = Growth::default();
    while book.positions() < args.positions.into()
        && let Some(game) = growth.next(&book)
    {
        // With nothing kept from the last search, a resumed run finds the same moves.
        driver.new_game();
        for entry in weigh(&driver.search(&game, &limits)?.lines) {
            book.add(game.position(), game.moves(), entry);
        }
        output.write(book.to_string())?;
        progress.inc(1);
    }
    progress.finish_and_clear();
    say(format_args!("{} has {} positions", path.display(), book.positions()));
    Ok(())
}

fn read_lines(path: &Path) -> anyhow::Result<Repertoire> {
    let (mut games, mut repertoire) = (pgn::open(path)?, Repertoire::default());
    while let Some(pgn::Entry { game, line, warnings, .. }) = games.next().transpose()? {
        warnings.iter().for_each(say);
        repertoire.add(&game).map_err(|cause| games.problem(line, cause))?;
    }
    ensure!(repertoire.choices().len() > 0, "{} holds no move for a book", path.display());
    Ok(repertoire)
}
