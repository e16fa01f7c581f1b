//! What a match came to.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::{Game, Outcome, Pairs, Sprt};

/// The result of a match, from our side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// Ours, then the opponent's.
    pub names: [String; 2],
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pairs,
    pub sprt: Option<Sprt>,
    /// The games that were forfeited: their numbers, from 1, and the reasons.
    pub forfeits: BTreeMap<u64, String>,
}

impl Summary {
    pub(super) fn add(&mut self, pair: u64, games: [&Game; 2]) {
        self.pairs.add(games.iter().map(|game| game.outcome.half_points()).sum());
        for (number, game) in (2 * pair + 1..).zip(games) {
            *match game.outcome {
                Outcome::Win => &mut self.wins,
                Outcome::Draw => &mut self.draws,
                Outcome::Loss => &mut self.losses,
            } += 1;
            self.forfeits.extend(game.forfeit.clone().map(|reason| (number, reason)));
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Whether the sequential test has passed; `None` if there is none or it needs more games.
    pub fn passed(&self) -> Option<bool> {
        self.sprt?.passed(&self.pairs)
    }

    fn verdict(&self) -> &'static str {
        self.passed().map_or("undecided", |passed| if passed { "passed" } else { "failed" })
    }

    /// One line, for a progress bar.
    pub(super) fn brief(&self) -> String {
        let elo = self.pairs.estimate().map(|elo| format!("  Elo {elo}")).unwrap_or_default();
        let llr = self.sprt.map(|test| format!("  LLR {:.2}", test.llr(&self.pairs)));
        format!("+{} ={} -{}{elo}{}", self.wins, self.draws, self.losses, llr.unwrap_or_default())
    }

    /// The form for programs. An infinite Elo is `null`.
    pub fn to_json(&self) -> Value {
        let estimate = self.pairs.estimate();
        json!({
            "player": self.names[0],
            "opponent": self.names[1],
            "games": self.games(),
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "score": self.pairs.score(),
            "pairs": self.pairs.0,
            "elo": estimate.map(|estimate| estimate.elo),
            "elo_low": estimate.map(|estimate| estimate.low),
            "elo_high": estimate.map(|estimate| estimate.high),
            "sprt": self.sprt.map(|test| {
                json!({ "llr": test.llr(&self.pairs), "verdict": self.verdict() })
            }),
            "forfeits": self.forfeits,
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { names: [ours, theirs], wins, draws, losses, .. } = self;
        for (number, reason) in &self.forfeits {
            writeln!(f, "Game {number}: {reason}")?;
        }
        write!(f, "{ours} against {theirs}: {} games", self.games())?;
        let Some(estimate) = self.pairs.estimate() else { return Ok(()) };
        writeln!(f, ", +{wins} ={draws} -{losses}, {:.1}%", 100.0 * self.pairs.score())?;
        write!(f, "Pairs with 0 to 2 points: {:?}\nElo {estimate}", self.pairs.0)?;
        if let Some(test) = self.sprt {
            let (llr, (lower, upper)) = (test.llr(&self.pairs), test.bounds());
            write!(f, "\nSPRT of {} against {} Elo: ", test.elo1, test.elo0)?;
            write!(f, "LLR {llr:.2} ({lower:.2} to {upper:.2}), {}", self.verdict())?;
        }
        Ok(())
    }
}
