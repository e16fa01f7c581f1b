//! `cellmate solve`.

mod report;
mod verdict;

use std::{io, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::ensure;
use cellmate_formats::{epd, text};
use report::Report;
use verdict::Verdict;

use super::{
    batch::{Effort, Tally},
    files::{Reading, Rules},
    tables::{Tables, tell_warnings},
    threads::Threads,
    tuning::Tuning,
};
use crate::Globals;

const USUAL_TIME: Duration = Duration::from_secs(1);

/// Solve a suite of test positions
///
/// A position is solved when the move found is one of its `bm`, is none of its `am`, and comes with
/// a mate as near as its `dm`. With no limit given, each position gets one second.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate solve wac.epd --depth 8")]
pub struct Args {
    /// An EPD file, or - for standard input
    suite: PathBuf,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tables: Tables,
    /// Write one JSON document in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<ExitCode> {
    let dialect = args.rules.applied_to(args.reading.dialect());
    let mut rows = epd::Reader::new(text::open_with(&args.suite, dialect)?);
    let mut driver = args.tuning.open(&globals.backend)?;
    args.threads.apply(&mut driver)?;
    let tables = args.tables.open();
    let limits = args.effort.limits(USUAL_TIME);
    let mut tally = Tally::default();
    let mut report = Report::new(io::stdout().lock(), args.json);
    while let Some(row) = rows.next() {
        let verdict = match row {
            Ok(row) => {
                tally.warn(&row.warnings);
                match verdict::objection(&row.record) {
                    None => Verdict::reach(&mut driver, &tables, &row, &limits)?,
                    Some(cause) => Verdict::refused(rows.problem(row.line, cause), row.record.id),
                }
            }
            Err(problem) => Verdict::refused(problem, None),
        };
        if let Some(error) = &verdict.error {
            tally.refuse(error);
        }
        tell_warnings(&tables);
        report.add(&verdict)?;
    }
    tally.warn(&rows.take_warnings());
    ensure!(!report.is_empty(), "{}: there is no position in it", rows.name());
    report.finish()?;
    Ok(tally.status())
}
