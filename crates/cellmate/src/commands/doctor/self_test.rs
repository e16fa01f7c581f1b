//! Has a chess core do work whose result is known.

use std::io::Write;

use anyhow::ensure;
use cellmate_engine::chess::{Driver, Game, bench};
use cellmate_link::LINK_VERSION;
use cellmate_model::chess::ChessModel;

const PERFT_DEPTH: u8 = 3;

/// Few and shallow enough for a simulated board: an opening, a middlegame and two endings.
const BENCH_STRIDE: usize = 5;
const BENCH_DEPTH: u8 = 5;

fn games() -> impl Iterator<Item = Game> {
    bench::games().step_by(BENCH_STRIDE)
}

/// Judged by the rules library, which shares nothing with the core.
pub fn perft(driver: &mut Driver, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut total = 0;
    for game in games() {
        let expected = shakmaty::perft(game.position(), PERFT_DEPTH.into());
        let count = driver.perft(&game, PERFT_DEPTH, || false)?.unwrap_or_default();
        ensure!(
            count == expected,
            "perft gave {count} for {expected}: is the core's clock too fast?"
        );
        total += count;
    }
    Ok(writeln!(out, "  perft: {total} lines, as the rules say")?)
}

/// Judged by the model, which must find the same lines in the same nodes. An older core searches
/// differently, so its moves need only be legal, which the driver checks.
pub fn bench(
    driver: &mut Driver,
    core_khz: Option<u32>,
    out: &mut dyn Write,
) -> anyhow::Result<()> {
    ensure!(
        ChessModel::mirrors(driver.build()),
        "this program has no model of that core: build it and the bitstream from the same release"
    );
    let has_twin = driver.link_version() >= LINK_VERSION;
    let mut model = Driver::direct(ChessModel::of(driver.build()))?;
    let mut total = bench::Work::default();
    for game in games() {
        let (expected, _) = bench::search(&mut model, &game, BENCH_DEPTH)?;
        let (found, work) = bench::search(driver, &game, BENCH_DEPTH)?;
        ensure!(
            !has_twin || found.lines == expected.lines && found.nodes == expected.nodes,
            "a search differs from the model's ({} nodes for {}): the bitstream is from another \
             release, its clock is too fast, or it holds other weights until it is loaded again",
            found.nodes,
            expected.nodes
        );
        total = total + work;
    }
    let verdict = if has_twin {
        "as in the model"
    } else {
        "with legal moves; a newer bitstream plays better"
    };
    writeln!(out, "  bench: {} nodes, {verdict}", total.nodes)?;
    if let Some(khz) = core_khz {
        let speed = total.nodes as f64 * f64::from(khz) / 1e3 / total.cycles.max(1) as f64;
        writeln!(out, "  speed: {speed:.2} M nodes a second, by the core's own count of cycles")?;
    }
    Ok(())
}
