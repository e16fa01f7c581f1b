//! `cellmate lab wdl`.

use std::path::PathBuf;

use cellmate_engine::wdl::KNOTS;
use cellmate_lab::train::wdl::{self, Fit};

use super::options;

/// Fit the curve that turns a score into the chances of a win, a draw and a loss
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cellmate lab wdl games.data")]
pub struct Args {
    /// Files of positions, such as `selfplay` writes
    #[arg(required = true, value_name = "DATA")]
    data: Vec<PathBuf>,
    /// Print JSON in place of text
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Fit { curve, positions, held_out_loss, built_in_loss, .. } = wdl::fit(&args.data)?;
    let object = serde_json::json!({
        "material": KNOTS, "margin": curve.margin, "spread": curve.spread, "positions": positions,
        "held_out_loss": held_out_loss, "built_in_loss": built_in_loss,
    });
    let text = format!(
        "{curve:?}\nFitted to {positions} positions. Held-out loss {held_out_loss:.4}; \
         the built-in curve has {built_in_loss:.4}"
    );
    Ok(options::print(args.json, object, text)?)
}
