//! Puts the signals into words and lists of squares, for the page's panels.

use cellmate_link::chess::{Move, Planes, Reply, Role, Score, Square};
use cellmate_sim::chess::BEATS;
use serde_json::{Value, json};

use super::{
    Inside,
    signals::{self, Bounds, Signals},
};
use crate::cores::Sliced;

const PACKAGE: &str = include_str!("../../../../hw/chess/cm_chess_pkg.sv");

/// The arbiter's tiers in their order, by the gateware's own names: `TierTakesRook` is `takes rook`.
pub fn tiers() -> Vec<String> {
    let names = PACKAGE.lines().filter_map(|line| line.trim().strip_prefix("Tier"));
    let words = |name: &str| {
        let letters = name.chars().take_while(char::is_ascii_alphabetic);
        let spaced = letters.flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c]));
        spaced.collect::<String>().trim().to_lowercase()
    };
    names.map(words).collect()
}

fn tier(code: u8) -> String {
    tiers().get(usize::from(code)).cloned().unwrap_or_default()
}

fn all_squares() -> impl Iterator<Item = Square> {
    (0..64).map(Square::from_bits)
}

fn squares(plane: u64) -> Vec<String> {
    all_squares().filter(|square| plane & square.plane() != 0).map(|s| s.to_string()).collect()
}

/// Each piece's square and its letter in FEN.
fn board(pieces: Planes) -> Value {
    let letter = |square: Square| {
        let (role, black) = pieces.piece(square)?;
        let letter = if black { role.letter() } else { role.letter().to_ascii_uppercase() };
        Some((square.to_string(), letter.to_string()))
    };
    all_squares().filter_map(letter).collect()
}

fn side(black: bool) -> &'static str {
    if black { "Black" } else { "White" }
}

fn role_name(role: Role) -> String {
    role.name().to_lowercase()
}

fn move_text(played: Move) -> String {
    played.some().map_or("pass".to_owned(), |played| played.to_string())
}

fn score_text(score: Score) -> String {
    match score.mate_in_moves() {
        _ if score.0 > Score::MATE => "+∞".to_owned(),
        _ if score.0 < -Score::MATE => "-∞".to_owned(),
        Some(moves) => format!("mate {moves}"),
        None => format!("{:+}", score.0),
    }
}

fn frame_row(ply: u8, bounds: Bounds, played: Option<Move>) -> [String; 5] {
    let (alpha, beta) = (score_text(bounds.alpha), score_text(bounds.beta));
    let played = played.map(move_text).unwrap_or_default();
    [ply.to_string(), played, bounds.depth.to_string(), alpha, beta]
}

fn count(planes: [u64; 6]) -> u32 {
    planes.into_iter().map(u64::count_ones).sum()
}

/// The role and the target that the arbiter has picked, if a move is left.
fn winner(signals: &Signals) -> Option<(Role, Square)> {
    let role = signals.next_role.filter(|_| tier(signals.next_tier) != "exhausted")?;
    Some((role, signals.next_square))
}

fn winner_text(signals: &Signals) -> String {
    winner(signals).map_or("no move is left".to_owned(), |(role, square)| {
        format!("a {} to {square}", role_name(role))
    })
}

/// What a beat has left in its registers, from the clock after it.
fn holding(beat: &str, after: &Signals) -> String {
    let Bounds { depth, alpha, beta } = after.bounds;
    let (played, ply) = (move_text(after.played), after.ply);
    match beat {
        "make" => played,
        "attack" => {
            let cells = after.attacks.into_iter().fold(0, |all, plane| all | plane).count_ones();
            let check = if after.in_check { ", and is in check" } else { "" };
            format!("{} attacks {cells} cells{check}", side(after.black))
        }
        "sort" => format!(
            "{} targets; depth {depth}, window {} to {}",
            count(after.remaining),
            score_text(alpha),
            score_text(beta)
        ),
        "pick" if after.illegal => "the move was illegal".to_owned(),
        "pick" => format!("tier \"{}\", rank {}", tier(after.bid_tier), after.bid_rank + 1),
        "probe" => winner_text(after),
        "decide" => format!("evaluation {}", score_text(after.evaluation)),
        "leave" if after.illegal => format!("{played} is dropped with no score"),
        "leave" if after.descended => format!("the node at ply {ply} has moves to search"),
        "leave" => format!("{played} scores {}", score_text(after.score)),
        "aim" | "retry" if after.beat() == "make" => format!("next {played}"),
        "aim" | "retry" => "a lap with no move".to_owned(),
        "copy" => format!("a new best line from ply {ply}"),
        "finish" => format!("a node is done; back at ply {ply}"),
        _ => String::new(),
    }
}

fn answer_text(answer: Option<Reply>) -> String {
    match answer {
        Some(Reply::Report(report)) => {
            format!("Depth {}: score {}", report.depth, score_text(report.score))
        }
        Some(Reply::Best { best: Move::NONE, .. }) => "Done: there is no move".to_owned(),
        Some(Reply::Best { best, score, nodes }) => {
            format!("Done: {best}, score {}, {nodes} nodes", score_text(score))
        }
        _ => String::new(),
    }
}

impl Inside {
    /// The signals after whichever of these beats ran last.
    fn after_latest(&self, beats: &[&str]) -> Signals {
        let samples = BEATS.iter().zip(self.sights.after).filter(|(beat, _)| beats.contains(beat));
        samples.filter_map(|(_, after)| after).max_by_key(|after| after.clock).unwrap_or_default()
    }

    /// `Sight` in `web/src/calls.ts`.
    pub fn view(&mut self) -> Value {
        let (array, arbiter) = (self.after_latest(&["attack"]), self.after_latest(&["probe"]));
        let (sights, now) = (&self.sights, self.sights.now);
        let frames = (0..now.ply).map(|ply| {
            let (bounds, played) = signals::frame(self.port.core.design(), ply);
            frame_row(ply, bounds, Some(played))
        });
        let stack: Vec<_> = frames.chain([frame_row(now.ply, now.bounds, None)]).collect();
        let stages = BEATS.iter().zip(&sights.after).map(|(beat, after)| {
            json!({
                "beat": beat,
                "clock": after.map(|after| after.clock - 1),
                "holds": after.map(|after| holding(beat, &after)).unwrap_or_default(),
            })
        });
        let values =
            sights.captures.values.iter().map(|(square, gain)| (square.to_string(), *gain));
        json!({
            "clock": now.clock,
            "nodes": now.nodes,
            "beat": now.beat(),
            "trail": sights.trail,
            "done": !self.port.is_busy(),
            "answer": answer_text(sights.answer),
            "board": board(now.pieces),
            "side": side(now.black),
            "array": {
                "board": board(array.pieces),
                "side": side(array.black),
                "attacks": array.attacks.map(squares),
                "guarded": squares(array.guarded),
            },
            "captures": {
                "board": board(sights.captures.pieces),
                "values": values.collect::<Value>(),
                "winner": sights.captures.winner.map(|square| square.to_string()),
            },
            "arbiter": {
                "board": board(arbiter.pieces),
                "remaining": arbiter.remaining.map(squares),
                "tiers": tiers(),
                "tier": arbiter.next_tier,
                "target": winner(&arbiter).map(|(_, square)| square.to_string()),
                "winner": winner_text(&arbiter),
            },
            "stack": stack,
            "stages": stages.collect::<Value>(),
        })
    }
}
