//! `cellmate book build`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::ensure;
use cellmate_engine::book::{Book, Builder, LineBook};
use cellmate_formats::{store::Kind, text};
use clap::value_parser;

use crate::{
    commands::{
        batch::{self, Tally},
        files::Files,
    },
    messages::say,
};

/// The format has no signature. Its entries are in order, and unlike text they hold zeros.
const POLYGLOT: Kind = Kind::new("a Polyglot book", "bin", |head, _| {
    head.contains(&0) && Book::from_polyglot("", head.to_vec()).is_ok()
});

/// Make a Polyglot book from games
///
/// A move weighs 2 for each win and 1 for each draw or unfinished game. One that only lost is left out.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate book build games.pgn --plies 16 --min-games 3")]
pub struct Args {
    /// PGN files, or - for standard input
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The book to write [default: the first file's name with .bin, in this folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take this many plies from each game
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    plies: u16,
    /// Keep only moves played in at least this many games
    #[arg(long, default_value_t = 1, value_name = "GAMES")]
    min_games: u64,
    #[command(flatten)]
    files: Files,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = args.files.store();
    let path = args.output.map_or_else(|| usual_output(&args.games[0], store.force), Ok)?;
    ensure!(!LineBook::is_named(&path), "a Polyglot book's name must not end in .txt");
    batch::check_apart(&path, &args.games)?;
    let mut output = store.output(&path, POLYGLOT)?;
    let (mut tally, mut builder, mut games) = (Tally::default(), Builder::default(), 0);
    for path in &args.games {
        tally.each_game(path, store.dialect, |entry| {
            builder.add(&entry.game, args.plies.into());
            games += 1;
            Ok(())
        })?;
    }
    let (book, moves) = builder.finish(args.min_games);
    ensure!(moves > 0, "{games} games gave no move to keep, so no book was written");
    output.write(book)?;
    say(format_args!("wrote {moves} moves from {games} games to {}", path.display()));
    Ok(tally.status())
}

fn usual_output(games: &Path, force: bool) -> anyhow::Result<PathBuf> {
    let name = games.file_name().filter(|name| *name != "-").unwrap_or("book".as_ref());
    let output = text::unpacked_name(name.as_ref()).with_extension("bin");
    ensure!(
        force || !output.exists(),
        "{} exists; to replace it, name it with --output",
        output.display()
    );
    Ok(output)
}
