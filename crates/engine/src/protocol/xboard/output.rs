//! What the engine writes in the XBoard protocol.

use cellmate_link::chess::Outcome;
use shakmaty::{Move, Position, san::San};

use crate::{
    chess::{Found, Game, convert::move_to_text},
    protocol::{
        engine::Engine,
        options::{Name, Widget},
    },
};

/// Mate in N moves scores this plus N.
const MATE_SCORE: i32 = 100_000;

/// Options that have commands of their own here, or no meaning.
const UNLISTED: &[Name] = &[
    Name::Ponder,
    Name::Threads,
    Name::Hash,
    Name::SyzygyPath,
    Name::ShowWdl,
    Name::Opponent,
    Name::Chess960,
];

pub fn features(engine: &mut Engine) {
    engine.say(concat!("feature done=0 myname=\"Cellmate ", env!("CARGO_PKG_VERSION"), "\""));
    engine.say("feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 nps=1");
    engine.say("feature variants=\"normal,fischerandom\" time=1 reuse=1 debug=1");
    engine.say("feature smp=1 memory=1 egt=\"syzygy\"");
    engine.say("feature colors=0 draw=1 san=0 sigint=0");
    for (name, label) in Name::ALL.into_iter().filter(|(name, _)| !UNLISTED.contains(name)) {
        let control = match engine.options.widget(name) {
            Widget::Check(value) => format!("-check {}", u8::from(value)),
            Widget::Spin { value, min, max } => format!("-spin {value} {min} {max}"),
            Widget::Text(value) => format!("-string {value}"),
            Widget::File => "-file ".into(),
            Widget::Button => "-button".into(),
        };
        // python-chess takes a name to be one word.
        engine.say(format!("feature option=\"{} {control}\"", label.replace(' ', "")));
    }
    engine.say("feature done=1");
}

/// A move in coordinates. In Chess960, castling is `O-O` or `O-O-O`.
pub fn spell(played: Move, engine: &Engine) -> String {
    match played.castling_side().filter(|_| engine.options.chess960) {
        Some(side) => San::Castle(side).to_string(),
        None => move_to_text(played).to_string(),
    }
}

/// The best line comes last, which is the one that a GUI keeps.
pub fn thinking(found: &Found, engine: &mut Engine) {
    let centiseconds = found.elapsed.as_millis() / 10;
    for line in found.lines.iter().rev() {
        let score = match line.score.mate_in_moves() {
            Some(moves) => MATE_SCORE * i32::from(line.score.0.signum()) + i32::from(moves),
            None => line.score.0.into(),
        };
        let moves =
            Vec::from_iter(line.moves.iter().map(|&played| spell(played, engine))).join(" ");
        engine.say(format!("{} {score} {centiseconds} {} {moves}", line.depth, found.nodes));
    }
}

/// The line that announces the game's end, if it has come.
pub fn result(game: &Game) -> Option<&'static str> {
    Some(match game.outcome() {
        Outcome::Ongoing => return None,
        Outcome::Checkmate if game.position().turn().is_black() => "1-0 {White mates}",
        Outcome::Checkmate => "0-1 {Black mates}",
        Outcome::Stalemate => "1/2-1/2 {Stalemate}",
        Outcome::InsufficientMaterial => "1/2-1/2 {Insufficient material}",
        Outcome::FiftyMoves => "1/2-1/2 {Fifty-move rule}",
        Outcome::Repetition => "1/2-1/2 {Draw by repetition}",
    })
}

/// Answers `bk`: indented lines, and an empty one to end them.
pub fn book_moves(game: &Game, engine: &mut Engine) {
    let moves = engine.options.book().map(|book| book.moves(game.position()));
    match moves.transpose() {
        Ok(Some(moves)) if !moves.is_empty() => {
            for entry in moves {
                engine.say(format!(" {} {}", spell(entry.played, engine), entry.weight));
            }
        }
        Ok(_) => engine.say(" no book move"),
        Err(error) => engine.say(format!(" {error}")),
    }
    engine.say("");
}
