//! Elo and the sequential test, from pairs of games.
//!
//! The two games of an opening are correlated, so the pair is the unit of every estimate.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A pair's possible scores, as fractions of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const Z_95: f64 = 1.959_964;

/// The Elo difference that gives this expected score. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// How many pairs gave us 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.1} (95%: {:+.1} to {:+.1})", self.elo, self.low, self.high)
    }
}

impl Pairs {
    pub fn add(&mut self, half_points: u8) {
        self.0[usize::from(half_points)] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.0.iter().zip(SCORES).map(|(&n, score)| n as f64 * value(score)).sum();
        sum / self.count().max(1) as f64
    }

    /// Our share of the points.
    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// `None` before the first pair.
    pub fn estimate(&self) -> Option<Estimate> {
        let count = self.count() as f64;
        (count > 0.0).then(|| {
            let mean = self.score();
            let variance = self.mean_of(|score| (score - mean).powi(2));
            let (low, high) = if variance > 0.0 {
                let margin = Z_95 * (variance / count).sqrt();
                (mean - margin, mean + margin)
            } else {
                // Equal pairs show no spread. Allow for the share of others that could go unseen.
                let unseen = 1.0 - 0.025f64.powf(1.0 / count);
                (mean * (1.0 - unseen), mean + (1.0 - mean) * unseen)
            };
            Estimate { elo: elo(mean), low: elo(low), high: elo(high) }
        })
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution with this mean.
    fn log_likelihood(&self, mean: f64) -> f64 {
        // That distribution is frequency / (1 + t * (score - mean)), where t maximises this concave
        // sum. Leaving t at an end of its range gives the rest to a score that was never seen.
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..40 {
            let t = (low + high) / 2.0;
            let slope = self.mean_of(|score| (score - mean) / (1.0 + t * (score - mean)));
            *(if slope > 0.0 { &mut low } else { &mut high }) = t;
        }
        let t = (low + high) / 2.0;
        -(self.count() as f64) * self.mean_of(|score| (t * (score - mean)).ln_1p())
    }
}

/// A generalised sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing when the difference is `elo0`.
    pub alpha: f64,
    /// The chance of failing when the difference is `elo1`.
    pub beta: f64,
}

impl Sprt {
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        pairs.log_likelihood(expected_score(self.elo1))
            - pairs.log_likelihood(expected_score(self.elo0))
    }

    /// The ratios at which the test fails and passes.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// Whether the test has passed; `None` while it needs more games.
    pub fn passed(&self, pairs: &Pairs) -> Option<bool> {
        let (llr, (lower, upper)) = (self.llr(pairs), self.bounds());
        (llr <= lower || llr >= upper).then_some(llr >= upper)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        let test = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Self { elo0, elo1, alpha: 0.05, beta: 0.05 },
            Ok(&[elo0, elo1, alpha, beta]) => Self { elo0, elo1, alpha, beta },
            _ => return Err("a test is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10"),
        };
        if !(-1000.0 <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= 1000.0) {
            return Err("ELO0 must be below ELO1, and both within 1000 of zero");
        }
        if ![test.alpha, test.beta].iter().all(|&chance| 0.0 < chance && chance < 0.5) {
            return Err("ALPHA and BETA must lie between 0 and 0.5");
        }
        Ok(test)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pair between players of this difference who draw two games in five.
    fn random_pair(random: &mut fastrand::Rng, elo: f64) -> u8 {
        let win = expected_score(elo) - 0.2;
        let mut game = || {
            let roll = random.f64();
            u8::from(roll < win) + u8::from(roll < win + 0.4)
        };
        game() + game()
    }

    #[test]
    fn a_worked_example() {
        // The mean is 0.575 and the variance 0.063125, so the margin is 0.049244.
        let estimate = Pairs([5, 15, 35, 35, 10]).estimate().unwrap();
        assert_eq!(estimate.to_string(), "+52.5 (95%: +17.9 to +88.2)");
    }

    #[test]
    fn equal_pairs_claim_no_certainty() {
        assert_eq!(Pairs::default().estimate(), None);
        let sweep = Pairs([0, 0, 0, 0, 10]).estimate().unwrap();
        assert_eq!(sweep.to_string(), "+inf (95%: +140.2 to +inf)");
        let level = Pairs([0, 0, 10, 0, 0]).estimate().unwrap();
        assert!(level.low < -100.0 && level.high > 100.0);
        let test: Sprt = "0,10".parse().unwrap();
        assert_eq!(test.passed(&Pairs([0, 0, 10, 0, 0])), None);
        assert_eq!(test.passed(&Pairs([0, 0, 0, 0, 200])), Some(true));
        assert_eq!(test.passed(&Pairs([200, 0, 0, 0, 0])), Some(false));
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut random = fastrand::Rng::with_seed(1);
        let held = (0..2000).filter(|_| {
            let mut pairs = Pairs::default();
            (0..100).for_each(|_| pairs.add(random_pair(&mut random, 60.0)));
            pairs.estimate().is_some_and(|found| (found.low..found.high).contains(&60.0))
        });
        let held = held.count();
        assert!((1860..1930).contains(&held), "{held}");
    }

    #[test]
    fn the_test_errs_about_as_often_as_it_promises() {
        let test: Sprt = "0,40".parse().unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        for (elo, right) in [(0.0, false), (40.0, true)] {
            let wrong = (0..400).filter(|_| {
                let mut pairs = Pairs::default();
                let passed = (0..).find_map(|_: u32| {
                    pairs.add(random_pair(&mut random, elo));
                    test.passed(&pairs)
                });
                passed != Some(right)
            });
            let wrong = wrong.count();
            assert!((5..32).contains(&wrong), "{wrong} of 400 at {elo}");
        }
    }

    #[test]
    fn a_senseless_test_is_refused() {
        for text in ["5", "10,0", "0,0", "0,nan", "0,5,0.05", "0,5,0,0.05", "0,5,0.05,0.9"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
