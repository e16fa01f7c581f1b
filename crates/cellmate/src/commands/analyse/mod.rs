//! `cellmate analyse`.

mod annotate;
mod evaluation;
mod judgement;
mod plot;
mod searcher;
mod summary;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use cellmate_formats::{excerpt, fen, pgn, store::Kind};
use plot::Plots;
use searcher::Searcher;

use super::{
    batch::{self, Effort, Tally},
    files::{Files, Rules},
    tables::Tables,
    tuning::Tuning,
};
use crate::{
    Globals,
    messages::{say, warn},
};

const USUAL_TIME: Duration = Duration::from_millis(250);

/// Annotate games or a position
///
/// Each game goes to standard output as PGN, with all that it held, an evaluation after each move,
/// the better line at each mistake, and a summary for each side. With no limit given, each position
/// gets a quarter second; a move that looks bad gets a longer search beside the better one.
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:\n  cellmate analyse games.pgn --depth 10 --plot games.svg > annotated.pgn\n  \
                  cellmate analyse '8/8/8/4k3/8/8/4P3/4K3 w - - 0 1' --time 5"
)]
pub struct Args {
    /// PGN files, a FEN, or - for standard input
    #[arg(required = true, value_name = "GAMES")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    tables: Tables,
    /// Draw the evaluation of each game in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    rules: Rules,
}

struct Analyst {
    searcher: Searcher,
    plots: Option<Plots>,
    games: u64,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let store = args.files.store();
    let dialect = args.rules.applied_to(store.dialect);
    args.plot.iter().try_for_each(|path| batch::check_apart(path, &args.inputs))?;
    let plot = args.plot.map(|path| store.output(&path, Kind::SVG)).transpose()?;
    let position =
        given_fen(&args.inputs).map(|text| fen::parse_in(&text, dialect.variant)).transpose()?;
    let mut analyst = Analyst {
        searcher: Searcher::new(
            args.tuning.open(&globals.backend)?,
            args.tables.open(),
            args.effort.limits(USUAL_TIME),
        ),
        plots: plot.map(Plots::new),
        games: 0,
    };
    let mut tally = Tally::default();
    if let Some(fen::Parsed { position, warnings }) = position {
        warnings.iter().for_each(warn);
        analyst.analyse(pgn::Game::new(position, []))?;
    } else {
        for path in &args.inputs {
            tally.each_game(path, dialect, |entry| analyst.analyse(entry.game))?;
        }
    }
    analyst.plots.map_or(Ok(()), Plots::save)?;
    Ok(tally.status())
}

/// The arguments as one text, if they are a FEN, quoted or not.
fn given_fen(inputs: &[PathBuf]) -> Option<String> {
    let words: Vec<&str> = inputs.iter().map(|input| input.to_str()).collect::<Option<_>>()?;
    let text = words.join(" ");
    let mut fields = text.split_whitespace();
    let board = fields.next()?;
    let has_side = board.contains('/') && matches!(fields.next(), Some("w" | "b"));
    ((fen::looks_like_board(board) || has_side) && !inputs[0].exists()).then_some(text)
}

impl Analyst {
    fn analyse(&mut self, mut game: pgn::Game) -> anyhow::Result<()> {
        self.games += 1;
        let player = |side| excerpt(game.tag(side).unwrap_or("?"));
        let title = format!("{}. {} - {}", self.games, player("White"), player("Black"));
        say(format_args!("analysing {title}, {} plies", game.main.plies.len()));
        let steps = evaluation::assess(&mut self.searcher, &game)?;
        if annotate::remove_evaluations(&mut game.main) {
            warn(format_args!("{title}: its old [%eval] values are replaced"));
        }
        summary::remove(&mut game.main);
        annotate::annotate(&mut game.main, &steps);
        summary::add(&mut game.main, &steps);
        let mut out = io::stdout().lock();
        out.write_all(game.to_string().as_bytes())?;
        out.flush()?;
        if let Some(plots) = &mut self.plots {
            plots.add(format!("{title}, {}", game.outcome), &steps);
        }
        Ok(())
    }
}
