//! The choice of game, and the shared options as Gomoku reads them.

use anyhow::ensure;
use cellmate_lab::gomoku::{Openings, Setup};
use cellmate_link::gomoku::Rule;

use super::options::{Core, OpeningOptions};
use crate::commands::{files::Rules, rule::RuleName};
use crate::messages;

const DEFAULT_SIZE: u8 = 15;

#[derive(clap::Args)]
pub struct GameName {
    /// What is played
    #[arg(long, default_value = "chess", value_parser = ["chess", "gomoku"])]
    game: String,
}

impl GameName {
    pub fn is_gomoku(&self) -> bool {
        self.game == "gomoku"
    }
}

#[derive(clap::Args)]
pub struct GameOptions {
    #[command(flatten)]
    name: GameName,
    #[arg(long, value_name = "N", help = format!("Gomoku's board: 15 or 20 [default: {DEFAULT_SIZE}]"))]
    size: Option<u8>,
    /// What wins in Gomoku: five or more, or exactly five [default: freestyle]
    #[arg(long, ignore_case = true)]
    rule: Option<RuleName>,
}

impl GameOptions {
    pub fn is_gomoku(&self) -> anyhow::Result<bool> {
        let gomoku = self.name.is_gomoku();
        ensure!(
            gomoku || self.size.is_none() && self.rule.is_none(),
            "--size and --rule need --game gomoku"
        );
        Ok(gomoku)
    }

    fn board(&self, rules: &Rules) -> anyhow::Result<(u8, Rule)> {
        ensure!(rules.variant == Default::default(), "--variant is for chess");
        Ok((self.size.unwrap_or(DEFAULT_SIZE), self.rule.map_or(Rule::Freestyle, Rule::from)))
    }

    pub fn random_openings(&self, rules: &Rules, seed: u64) -> anyhow::Result<Openings> {
        let (size, rule) = self.board(rules)?;
        Ok(Openings::random(size, rule, seed)?)
    }

    pub fn openings(&self, options: &OpeningOptions, seed: u64) -> anyhow::Result<Openings> {
        ensure!(options.opening_plies.is_none(), "--opening-plies is for chess");
        let Some(path) = &options.openings else {
            return self.random_openings(&options.rules, seed);
        };
        let (size, rule) = self.board(&options.rules)?;
        Ok(Openings::read_in(options.reading.dialect(), path, size, rule, seed, messages::warn)?)
    }
}

pub fn setup(core: &Core) -> anyhow::Result<Setup> {
    let Core { tuning, skill, table_bits } = core;
    ensure!(
        tuning.network.is_none(),
        "Gomoku has no file for its network: the weights are in --settings"
    );
    Ok(Setup::new(tuning.settings.as_deref(), &tuning.set, *skill, *table_bits)?)
}
