//! The match runner's side of the Universal Chess Interface.

use cellmate_engine::chess::Game;
use cellmate_engine::chess::convert::needs_chess960;
use cellmate_formats::fen;
use shakmaty::{ByColor, CastlingMode, Position};

use super::Failure;
use super::dialect::{Dialect, Thinking, await_line, centipawns, mate_in, offered, soon};
use crate::contest::{Limit, Timer};
use crate::process::{Process, Silence};

/// Set wherever they are offered, before the user's own options.
const FAIR_OPTIONS: [(&str, &str); 4] =
    [("Threads", "1"), ("Number of Threads", "1"), ("OwnBook", "false"), ("Ponder", "false")];

const CHESS960: &str = "UCI_Chess960";

#[derive(Default)]
pub struct Uci {
    name: Option<String>,
    /// The value of its option for Chess960, if it offers that.
    chess960: Option<bool>,
}

impl Uci {
    pub fn greet(process: &mut Process, options: &[(String, String)]) -> Result<Self, String> {
        let silent = |silence| format!("it {silence} when greeted; does it speak UCI?");
        let (mut name, mut offers) = (None, Vec::new());
        process.send("uci");
        let deadline = soon();
        loop {
            let line = process.receive(deadline).map_err(silent)?;
            match &Vec::from_iter(line.split_whitespace())[..] {
                ["uciok"] => break,
                ["id", "name", words @ ..] => name = Some(words.join(" ")),
                ["option", "name", words @ ..] => {
                    let end = words.iter().position(|&word| word == "type").unwrap_or(words.len());
                    offers.push(words[..end].join(" "));
                }
                _ => {}
            }
        }
        let set = |name: &str, value: &str| {
            let name = offered(&offers, name)?;
            process.send(&format!("setoption name {name} value {value}"));
            Ok::<(), String>(())
        };
        for (name, value) in FAIR_OPTIONS {
            let _ = set(name, value);
        }
        options.iter().try_for_each(|(name, value)| set(name, value))?;
        let turned_on = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case(CHESS960) && value.eq_ignore_ascii_case("true")
        };
        let chess960 = offered(&offers, CHESS960).ok().map(|_| options.iter().any(turned_on));
        Ok(Self { name, chess960 })
    }
}

impl Dialect for Uci {
    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn plays_chess960(&self) -> bool {
        self.chess960.is_some()
    }

    fn reusable(&self) -> bool {
        true
    }

    fn new_game(
        &mut self,
        process: &mut Process,
        opening: &Game,
        _: &Timer,
    ) -> Result<(), Silence> {
        // Once it is on, it serves for standard chess too.
        if self.chess960 == Some(false) && needs_chess960(&opening.positions()[0]) {
            process.send(&format!("setoption name {CHESS960} value true"));
            self.chess960 = Some(true);
        }
        process.send("ucinewgame\nisready");
        await_line(process, "readyok")
    }

    fn go(&mut self, process: &Process, game: &Game, timers: &ByColor<Timer>) {
        let mut position = format!("position fen {}", fen::format(&game.positions()[0]));
        if !game.moves().is_empty() {
            let mode = CastlingMode::from_chess960(self.chess960 == Some(true));
            position += " moves";
            position.extend(game.moves().iter().map(|&played| format!(" {}", played.to_uci(mode))));
        }
        let own = timers[game.position().turn()];
        let limit = match own.limit {
            Limit::Clock(_) => {
                let [white, black] =
                    [("w", timers.white), ("b", timers.black)].map(|(side, timer)| {
                        let clock = if timer.limit.is_time() { timer.clock } else { own.clock };
                        // Some programs take no time left for no limit.
                        let (left, gain) = (clock.remaining.as_millis().max(1), clock.increment);
                        format!("{side}time {left} {side}inc {}", gain.as_millis())
                    });
                let moves = own.clock.moves_to_go.map(|moves| format!(" movestogo {moves}"));
                format!("{white} {black}{}", moves.unwrap_or_default())
            }
            Limit::MoveTime(time) => format!("movetime {}", time.as_millis()),
            Limit::Nodes(nodes) => format!("nodes {nodes}"),
            Limit::Depth(depth) => format!("depth {depth}"),
        };
        process.send(&format!("{position}\ngo {limit}"));
    }

    fn hear(&mut self, line: &str, thinking: &mut Thinking) -> Result<Option<String>, Failure> {
        let words = Vec::from_iter(line.split_whitespace().take_while(|&word| word != "string"));
        let number = |name: &str| -> Option<i64> {
            words.windows(2).find(|pair| pair[0] == name)?[1].parse().ok()
        };
        match words[..] {
            ["bestmove", ..] => return Ok(Some(words.get(1).copied().unwrap_or("").to_owned())),
            ["info", ..] if number("multipv").is_none_or(|line| line == 1) => {
                if let Some(score) = number("cp").map(centipawns).or(number("mate").map(mate_in)) {
                    thinking.score = Some(score);
                    thinking.depth = number("depth").and_then(|depth| depth.try_into().ok());
                }
            }
            _ => {}
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_the_score() {
        let (mut uci, mut thinking) = (Uci::default(), Thinking::default());
        for line in [
            "info depth 7 multipv 1 score mate -3 pv e2e4",
            "info depth 8 multipv 2 score cp 5",
            "info string depth 9 score cp 99",
            "info depth 10 currmove e2e4",
        ] {
            assert_eq!(uci.hear(line, &mut thinking).unwrap(), None);
        }
        assert_eq!((thinking.score.unwrap().mate_in_moves(), thinking.depth), (Some(-3), Some(7)));
        let best = uci.hear("bestmove  e2e4 ponder e7e5", &mut thinking).unwrap();
        assert_eq!(best.as_deref(), Some("e2e4"));
    }
}
