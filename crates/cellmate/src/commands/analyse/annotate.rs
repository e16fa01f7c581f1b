//! Writes evaluations, marks and better lines into a game.

use cellmate_formats::{
    notation,
    pgn::{Ply, Variation},
};
use shakmaty::Position;

use super::evaluation::Step;

/// The share of the point that a move must throw away to earn a glyph and a name, worst first.
const MARKS: [(f64, u8, &str); 3] =
    [(0.15, 4, "Blunder"), (0.10, 2, "Mistake"), (0.05, 6, "Inaccuracy")];

/// The glyphs that judge a move, of which it may have only one.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

const LONGEST_BETTER_LINE: usize = 10;

/// Takes `[%eval]` commands out of the moves' comments, since readers heed only one. Returns
/// whether there was any.
pub fn remove_evaluations(line: &mut Variation) -> bool {
    let mut any = false;
    let of_moves = line.plies.iter_mut().map(|ply| &mut ply.comments);
    for comments in of_moves.chain([&mut line.comments]) {
        for comment in comments.iter_mut().filter(|comment| comment.contains("[%eval ")) {
            let mut kept = Vec::new();
            let mut rest = comment.as_str();
            while let Some((before, command)) = rest.split_once("[%eval ")
                && let Some((_, after)) = command.split_once(']')
            {
                kept.extend(before.split_whitespace());
                (rest, any) = (after, true);
            }
            kept.extend(rest.split_whitespace());
            *comment = kept.join(" ");
        }
        comments.retain(|comment| !comment.is_empty());
    }
    any
}

pub fn annotate(line: &mut Variation, steps: &[Step]) {
    if let [only] = steps {
        line.comments.splice(..0, evaluation_comment(only));
        add_once(&mut line.comments, best_line_comment(only));
    }
    for (ply, pair) in line.plies.iter_mut().zip(steps.windows(2)) {
        ply.comments.splice(..0, evaluation_comment(&pair[1]));
        mark(ply, &pair[0], &pair[1]);
    }
}

/// A mate on the board has no evaluation.
fn evaluation_comment(step: &Step) -> Option<String> {
    (!step.position.is_checkmate()).then(|| format!("[%eval {}]", step.evaluation))
}

fn best_line_comment(step: &Step) -> String {
    if step.best_line.is_empty() {
        return if step.position.is_check() { "Checkmate." } else { "Stalemate." }.into();
    }
    let mut position = step.position.clone();
    let mut comment = "Best line:".to_owned();
    for played in &step.best_line {
        comment.extend([" ", &notation::san(&position, *played)]);
        position.play_unchecked(*played);
    }
    comment
}

fn mark(ply: &mut Ply, before: &Step, after: &Step) {
    let (Some(played), Some(&best)) = (ply.played, before.best_line.first()) else { return };
    let side = before.position.turn();
    let loss = before.evaluation.expectation(side) - after.evaluation.expectation(side);
    let Some(&(_, glyph, name)) = MARKS.iter().find(|mark| loss >= mark.0 && played != best) else {
        return;
    };
    if !ply.nags.iter().any(|given| MOVE_GLYPHS.contains(given)) {
        ply.nags.insert(0, glyph);
    }
    add_once(
        &mut ply.comments,
        format!("{name}. {} was best.", notation::san(&before.position, best)),
    );
    let better = Variation::new(before.best_line.iter().copied().take(LONGEST_BETTER_LINE));
    add_once(&mut ply.variations, better);
}

/// Analysing a game again must not say everything twice.
fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
