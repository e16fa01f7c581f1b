//! How well each side played, as comments at the end of the game.

use cellmate_formats::pgn::Variation;
use shakmaty::{Color, Position};

use super::{
    evaluation::Step,
    judgement::{Judgement, MARKS},
};

/// The mean loss, as a share of the point, at which accuracy has fallen by a factor of e.
const ACCURACY_SCALE: f64 = 0.2;

fn heading(side: Color) -> &'static str {
    side.fold_wb("White: accuracy ", "Black: accuracy ")
}

/// Takes out the summary of an earlier analysis.
pub fn remove(line: &mut Variation) {
    for ply in &mut line.plies {
        let afterwords = ply.variations.iter_mut().map(|variation| &mut variation.afterword);
        for comments in afterwords.chain([&mut ply.comments]) {
            comments.retain(|comment| !is_summary(comment));
        }
    }
}

fn is_summary(comment: &str) -> bool {
    Color::ALL.into_iter().any(|side| comment.starts_with(heading(side)))
        && comment.trim_end_matches(['s', '.']).ends_with(" blunder")
}

pub fn add(line: &mut Variation, steps: &[Step]) {
    let Some(last) = line.plies.last_mut() else { return };
    let comments = last.variations.last_mut().map_or(&mut last.comments, |v| &mut v.afterword);
    for side in Color::ALL {
        let own = steps.iter().filter(|step| step.position.turn() == side);
        let moves = Vec::from_iter(own.filter_map(|step| step.judgement.as_ref()));
        comments.extend((!moves.is_empty()).then(|| describe(side, &moves)));
    }
}

fn describe(side: Color, moves: &[&Judgement]) -> String {
    let mean = |measure: fn(&Judgement) -> f64| {
        moves.iter().copied().map(measure).sum::<f64>() / moves.len() as f64
    };
    let accuracy = 100.0 * (-mean(Judgement::loss) / ACCURACY_SCALE).exp();
    let counts = MARKS.each_ref().map(|mark| {
        match moves.iter().filter(|judgement| judgement.mark() == Some(mark)).count() {
            1 => format!("1 {}", mark.name.to_lowercase()),
            count => format!("{count} {}", mark.plural),
        }
    });
    let (heading, loss) = (heading(side), mean(Judgement::centipawn_loss));
    format!("{heading}{accuracy:.0}%, mean loss {loss:.0} cp, {}.", counts.join(", "))
}
