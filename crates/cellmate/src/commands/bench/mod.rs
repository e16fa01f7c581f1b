//! `cellmate bench`.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use cellmate_engine::{
    backend::Backend,
    chess::{
        bench::{self, Work},
        convert::move_to_text,
        load_network,
    },
};
use cellmate_link::chess::MAX_DEPTH;

use super::{threads::Threads, waveform::Waveform};
use crate::Globals;

/// A waveform grows with every cycle, so a traced run is kept short.
const TRACED_DEPTH: u8 = 3;

/// Run a fixed search, and print its nodes, cycles and speed
#[derive(clap::Args)]
#[command(
    after_help = "With --trace only the first position is searched, to depth 3 by default.\n\n\
                        Example:\n  cellmate bench --backend model"
)]
pub struct Args {
    /// Search to this depth in place of the usual one
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,
    /// A network file, in place of the built-in network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    waveform: Waveform,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let (count, usual_depth) =
        if args.waveform.is_wanted() { (1, TRACED_DEPTH) } else { (usize::MAX, bench::DEPTH) };
    let depth = args.depth.unwrap_or(usual_depth);
    let network = args.network.as_deref().map(load_network).transpose()?;
    let mut driver = args.waveform.open(&globals.backend)?;
    driver.set_network(network.as_ref())?;
    args.threads.apply(&mut driver)?;
    let mut out = io::stdout().lock();
    writeln!(out, "backend {}: {}; depth {depth}", globals.backend, globals.backend.description())?;

    let mut total = Work::default();
    for (game, fen) in bench::games().zip(bench::POSITIONS).take(count) {
        let (found, work) = bench::search(&mut driver, &game, depth)?;
        let best = found.best().map(|best| move_to_text(best).to_string()).unwrap_or_default();
        writeln!(out, "{best:5} {:>9}  {fen}", work.nodes)?;
        total = total + work;
    }

    let per_node = total.cycles as f64 / total.nodes as f64;
    if globals.backend == Backend::Model {
        writeln!(out, "estimated cycles a node: {per_node:.2}")?;
    } else {
        writeln!(out, "cycles a node: {per_node:.2}\n{} cycles", total.cycles)?;
    }
    writeln!(out, "{} nodes {} nps", total.nodes, total.nodes_per_second())?;
    Ok(ExitCode::SUCCESS)
}
