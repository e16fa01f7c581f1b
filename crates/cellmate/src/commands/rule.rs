//! Gomoku's rules, as `--rule` names them.

use cellmate_link::gomoku::Rule;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum RuleName {
    Freestyle,
    Standard,
}

impl From<RuleName> for Rule {
    fn from(name: RuleName) -> Self {
        match name {
            RuleName::Freestyle => Self::Freestyle,
            RuleName::Standard => Self::Standard,
        }
    }
}
