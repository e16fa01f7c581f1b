//! Writes evaluations, marks and better lines into a game.

use cellmate_formats::{
    notation,
    pgn::{Ply, Variation},
};
use shakmaty::{Chess, Move, Position};

use super::{
    evaluation::Step,
    judgement::{Judgement, Mate},
};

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
        pair[0].judgement.iter().for_each(|judgement| mark(ply, &pair[0].position, judgement));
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
    format!("Best line: {}", in_san(step.position.clone(), &step.best_line))
}

fn in_san(mut position: Chess, line: &[Move]) -> String {
    let words = line.iter().map(|&played| {
        let san = notation::san(&position, played);
        position.play_unchecked(played);
        san
    });
    Vec::from_iter(words).join(" ")
}

fn mark(ply: &mut Ply, before: &Chess, judgement: &Judgement) {
    let Some(mark) = judgement.mark() else { return };
    if !ply.nags.iter().any(|given| MOVE_GLYPHS.contains(given)) {
        ply.nags.insert(0, mark.glyph);
    }
    let Judgement { best, played } = judgement;
    let better = format!("{} was best", notation::san(before, best.moves[0]));
    let (reason, shown) = match judgement.mate() {
        None => (better, LONGEST_BETTER_LINE),
        Some(Mate::Missed(moves)) => {
            let line = in_san(before.clone(), &best.moves);
            (format!("Missed mate in {moves}: {line}"), best.moves.len())
        }
        Some(Mate::Allowed(moves)) => {
            let line = in_san(ply.after(before), &played.moves[1..]);
            (format!("Allows mate in {moves}: {line}. {better}"), LONGEST_BETTER_LINE)
        }
    };
    add_once(&mut ply.comments, format!("{}. {reason}.", mark.name));
    add_once(&mut ply.variations, Variation::new(best.moves.iter().copied().take(shown)));
}

/// Analysing a game again must not say everything twice.
fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
