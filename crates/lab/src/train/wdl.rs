//! Fits the curve that turns a score into chances, by maximum likelihood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cellmate_engine::wdl::{Curve, KNOTS, material};
use shakmaty::Role;

use super::data::{Data, Part};
use crate::Result;

/// Scores within this many centipawns are counted together, so that a step costs the same for any
/// amount of data.
const SCORE_STEP: f64 = 8.0;
/// The search's steps, in centipawns.
const STEPS: [f64; 7] = [64.0, 32.0, 16.0, 8.0, 4.0, 2.0, 1.0];
/// Data with only one kind of result would drive a value on for ever.
const VALUES: std::ops::RangeInclusive<f64> = 1.0..=2000.0;

/// A curve, and how well it foretells the positions that it was not fitted to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    pub curve: Curve,
    pub positions: usize,
    /// The mean of `-ln` of the chance given to the true result. Guessing gives 1.099.
    pub held_out_loss: f64,
    /// The same for [`Curve::BUILT_IN`].
    pub built_in_loss: f64,
}

/// Wins, draws and losses, by score in steps and by material.
struct Tally(BTreeMap<(i16, u8), [u64; 3]>);

impl Tally {
    fn of(data: &Data, part: Part) -> Result<Self> {
        let mut results = BTreeMap::<_, [u64; 3]>::new();
        data.visit(part, |boards| {
            for board in boards {
                let men = board.into_iter().map(|(piece, _)| Role::ALL[usize::from(piece & 7)]);
                let steps = (f64::from(board.score) / SCORE_STEP).round() as i16;
                let counts = results.entry((steps, material(men))).or_default();
                counts[2 - usize::from(board.result)] += 1;
            }
        })?;
        Ok(Self(results))
    }

    fn loss(&self, curve: &Curve) -> f64 {
        let (mut sum, mut positions) = (0.0, 0);
        for (&(steps, material), counts) in &self.0 {
            let chances = curve.probabilities(f64::from(steps) * SCORE_STEP, material);
            for (&count, chance) in counts.iter().zip(chances).filter(|(count, _)| **count > 0) {
                sum -= count as f64 * chance.max(1e-9).ln();
                positions += count;
            }
        }
        sum / positions as f64
    }

    /// Moves one value at a time while that helps, in ever smaller steps.
    fn fit(&self) -> Curve {
        let mut best = (Curve::BUILT_IN, self.loss(&Curve::BUILT_IN));
        for step in STEPS {
            let mut before = f64::INFINITY;
            while best.1 < before {
                before = best.1;
                for (index, change) in (0..2 * KNOTS.len()).flat_map(|i| [(i, step), (i, -step)]) {
                    let mut curve = best.0;
                    let values = if index % 2 == 0 { &mut curve.margin } else { &mut curve.spread };
                    values[index / 2] += change;
                    if VALUES.contains(&values[index / 2]) {
                        let loss = self.loss(&curve);
                        best = if loss < best.1 { (curve, loss) } else { best };
                    }
                }
            }
        }
        best.0
    }
}

/// Fits a curve to files of positions, such as self-play writes.
pub fn fit(paths: &[PathBuf]) -> Result<Fit> {
    let data = Data::open(paths)?;
    let (curve, held_out) =
        (Tally::of(&data, Part::Training)?.fit(), Tally::of(&data, Part::HeldOut)?);
    Ok(Fit {
        curve,
        positions: data.len(Part::Training),
        held_out_loss: held_out.loss(&curve),
        built_in_loss: held_out.loss(&Curve::BUILT_IN),
    })
}

#[cfg(test)]
mod tests {
    use bulletformat::{BulletFormat, ChessBoard};

    use super::*;

    #[test]
    fn the_curve_that_made_the_results_is_found_again() {
        let mut truth = Curve::BUILT_IN;
        (truth.margin[0], truth.spread[0], truth.margin[3], truth.spread[3]) =
            (90., 60., 250., 99.);
        let mut random = fastrand::Rng::with_seed(1);
        let mut boards = Vec::new();
        for (men, material) in
            [("k7/8/8/8/8/8/8/KR6", 5), (&*shakmaty::Board::new().to_string(), 78)]
        {
            let board: ChessBoard = format!("{men} w - - 0 1 | 0 | 0.5").parse().unwrap();
            for _ in 0..20_000 {
                let (score, luck) = (random.i16(-500..=500), random.f64());
                let [win, draw, _] = truth.probabilities(score.into(), material);
                let result = u8::from(luck < win) + u8::from(luck < win + draw);
                boards.push(ChessBoard { score, result, ..board });
            }
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, ChessBoard::as_bytes_slice(&boards)).unwrap();
        let Fit { curve, held_out_loss, built_in_loss, .. } = fit(&[file.path().into()]).unwrap();
        let errors = [(curve.margin, truth.margin), (curve.spread, truth.spread)]
            .map(|(found, wanted)| [0, 1, 2, 3].map(|knot| (found[knot] - wanted[knot]).abs()));
        assert!(errors.as_flattened().iter().all(|&error| error <= 6.0), "{curve:?}");
        assert!(held_out_loss < built_in_loss);
    }
}
