//! Clocks in PGN: the `TimeControl` tag, and a `[%clk]` command after each move.

use std::time::Duration;

use cellmate_formats::pgn;
use cellmate_sim::console::{Clocks, TimeControl};
use shakmaty::Position;

pub const TAG: &str = "TimeControl";

pub fn command(left: Duration) -> String {
    let seconds = left.as_secs();
    format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn time_in(comment: &str) -> Option<Duration> {
    let (time, _) = comment.split_once("[%clk")?.1.split_once(']')?;
    let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
    Duration::try_from_secs_f64(time.split(':').try_fold(0.0, add)?).ok()
}

/// The clocks after each side's last move.
pub fn read(game: &pgn::Game) -> Option<Clocks> {
    let mut clocks = Clocks::from(game.tag(TAG)?.parse::<TimeControl>().ok()?);
    let black_began = usize::from(game.start.turn().is_black());
    for (ply, side) in game.main.plies.iter().zip(black_began..) {
        let left = ply.comments.iter().find_map(|comment| time_in(comment));
        // A game that went on after a flag fell has no clocks.
        clocks.left[side % 2] = left?;
    }
    Some(clocks)
}
