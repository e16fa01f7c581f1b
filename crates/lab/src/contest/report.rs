//! A match's result, with what it would be without its forfeits.

use std::fmt;

use serde_json::{Value, json};

use super::{Game, Pairs, Summary};

/// What a user is told of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub summary: Summary,
    /// The games that were played out. Forfeits break pairs, so each counts as a pair of its own.
    played: Pairs,
}

impl Report {
    pub(super) fn new(summary: Summary) -> Self {
        Self { summary, played: Pairs::default() }
    }

    pub(super) fn add(&mut self, pair: u64, games: [&Game; 2]) {
        self.summary.add(pair, games);
        for game in games.into_iter().filter(|game| game.forfeit.is_none()) {
            self.played.add(2 * game.outcome.half_points());
        }
    }

    /// The summary's form for programs, and `without_forfeits`, which is `null` if there were none.
    pub fn to_json(&self) -> Value {
        let (Pairs([losses, _, draws, _, wins]), estimate) = (self.played, self.played.estimate());
        let mut object = self.summary.to_json();
        object["without_forfeits"] = json!((!self.summary.forfeits.is_empty()).then(|| json!({
            "games": self.played.count(),
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "elo": estimate.map(|estimate| estimate.elo),
            "elo_low": estimate.map(|estimate| estimate.low),
            "elo_high": estimate.map(|estimate| estimate.high),
        })));
        object
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.fmt(f)?;
        let (forfeits, games) = (self.summary.forfeits.len(), self.summary.games());
        if forfeits == 0 {
            return Ok(());
        }
        write!(f, "\nThese figures count forfeits, which ended {forfeits} of {games} games. ")?;
        let Pairs([losses, _, draws, _, wins]) = self.played;
        match self.played.estimate() {
            Some(elo) => write!(f, "Without them: +{wins} ={draws} -{losses}, Elo {elo}"),
            None => f.write_str("Without them there is no Elo."),
        }
    }
}

#[test]
fn a_match_won_by_forfeits_gives_the_elo_without_them() {
    use super::Outcome::{Draw, Loss, Win};
    let game = |outcome, forfeit: Option<&str>| Game {
        outcome,
        forfeit: forfeit.map(Into::into),
        text: String::new(),
    };
    let mut report = Report::new(Summary::default());
    for (pair, outcome) in (0..).zip([Loss, Draw, Loss, Draw]) {
        report.add(pair, [&game(Win, Some("crashed")), &game(outcome, None)]);
    }
    let text = report.to_string();
    assert!(text.contains("\nElo +88.7 "), "{text}");
    assert!(text.contains("ended 4 of 8 games. Without them: +0 =2 -2, Elo -190.8 "), "{text}");
    assert_eq!(report.to_json()["without_forfeits"]["elo"], super::elo(0.25));
}
