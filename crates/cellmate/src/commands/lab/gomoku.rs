//! The choice of game, and the shared options as Gomoku reads them.

use anyhow::ensure;
use cellmate_lab::gomoku::{Openings, Setup};
use cellmate_link::gomoku::Rule;

use super::options::{Core, OpeningOptions};
use crate::messages;

const DEFAULT_SIZE: u8 = 15;

#[derive(clap::Args)]
pub struct GameOptions {
    /// What is played
    #[arg(long, default_value = "chess", value_parser = ["chess", "gomoku"])]
    game: String,
    /// Gomoku's board: 15 or 20 [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// What wins in Gomoku: five or more, or exactly five [default: freestyle]
    #[arg(long, value_parser = ["freestyle", "standard"])]
    rule: Option<String>,
}

impl GameOptions {
    pub fn is_gomoku(&self) -> anyhow::Result<bool> {
        let gomoku = self.game == "gomoku";
        ensure!(
            gomoku || self.size.is_none() && self.rule.is_none(),
            "--size and --rule need --game gomoku"
        );
        Ok(gomoku)
    }

    pub fn openings(&self, options: &OpeningOptions, seed: u64) -> anyhow::Result<Openings> {
        ensure!(options.opening_plies.is_none(), "--opening-plies is for chess");
        ensure!(options.rules.variant == Default::default(), "--variant is for chess");
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let rule =
            if self.rule.as_deref() == Some("standard") { Rule::Standard } else { Rule::Freestyle };
        Ok(match &options.openings {
            Some(path) => Openings::read_in(
                options.reading.dialect(),
                path,
                size,
                rule,
                seed,
                messages::warn,
            )?,
            None => Openings::random(size, rule, seed)?,
        })
    }
}

pub fn setup(core: &Core) -> anyhow::Result<Setup> {
    let Core { tuning, skill, table_bits } = core;
    ensure!(tuning.network.is_none(), "Gomoku has no network: its weights are in --settings");
    Ok(Setup::new(tuning.settings.as_deref(), &tuning.set, *skill, *table_bits)?)
}
