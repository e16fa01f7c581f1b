//! The match runner's side of XBoard's engine protocol, version 2.

use std::collections::HashMap;
use std::time::Duration;

use cellmate_engine::chess::Game;
use cellmate_engine::chess::convert::{move_to_text, needs_chess960};
use cellmate_formats::{excerpt, fen};
use shakmaty::{ByColor, Chess, Color, Position, san::San};

use super::Failure;
use super::dialect::{Dialect, Thinking, await_line, centipawns, mate_in, offered, soon};
use crate::contest::{Limit, Timer};
use crate::process::{Process, Silence};

/// Mate in N scores this and N.
const MATE: i64 = 100_000;
/// The time that a search to a fixed depth is told it has.
const AMPLE: Duration = Duration::from_secs(3600);

pub struct Xboard {
    features: HashMap<String, String>,
    pings: u64,
    /// The moves of the game that the program knows.
    known: usize,
    side: Color,
}

/// The pairs of a `feature` line.
fn features(mut text: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        pairs.push((name.trim(), value));
        text = rest;
    }
    pairs
}

impl Xboard {
    pub fn greet(process: &mut Process, options: &[(String, String)]) -> Result<Self, String> {
        let mut this = Self { features: HashMap::new(), pings: 0, known: 0, side: Color::White };
        let mut offers = Vec::new();
        process.send("xboard\nprotover 2");
        let deadline = soon();
        while !this.has("done") {
            let line = match process.receive(deadline) {
                Ok(line) => line,
                Err(Silence::Late) if !this.features.is_empty() => break,
                Err(silence) => {
                    return Err(format!("it {silence} when greeted; does it speak XBoard 2?"));
                }
            };
            for (name, value) in line.strip_prefix("feature ").map(features).unwrap_or_default() {
                let refused = matches!(name, "san" | "sigint" | "sigterm") && value == "1";
                process.send(&format!("{} {name}", if refused { "rejected" } else { "accepted" }));
                if name == "option" {
                    offers.extend(value.split(" -").next().map(str::to_owned));
                }
                this.features.insert(name.to_owned(), value.to_owned());
            }
        }
        if this.has("smp") {
            process.send("cores 1");
            offers.push("cores".into());
        }
        offers.extend(this.has("memory").then(|| "memory".into()));
        for (name, value) in options {
            process.send(&match offered(&offers, name)? {
                command @ ("cores" | "memory") => format!("{command} {value}"),
                name => format!("option {name}={value}"),
            });
        }
        Ok(this)
    }

    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn lacks(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "0")
    }

    fn send_move(&self, process: &Process, text: impl std::fmt::Display) {
        process.send(&format!("{}{text}", if self.has("usermove") { "usermove " } else { "" }));
    }

    fn set_up(&self, process: &Process, position: &Chess) {
        if self.has("setboard") {
            return process.send(&format!("setboard {}", fen::format(position)));
        }
        // Editing keeps the side to move.
        if position.turn() == Color::Black {
            self.send_move(process, "a2a3");
        }
        let [white, black] = [Color::White, Color::Black].map(|side| -> String {
            let pieces = position.board().iter().filter(|(_, piece)| piece.color == side);
            pieces.map(|(square, piece)| format!("{}{square}\n", piece.role.upper_char())).collect()
        });
        process.send(&format!("edit\n#\n{white}c\n{black}."));
    }
}

fn level(moves: u32, base: Duration, increment: Duration) -> String {
    let seconds = base.as_secs().max(1);
    format!("level {moves} {}:{:02} {}", seconds / 60, seconds % 60, increment.as_secs_f64())
}

impl Dialect for Xboard {
    fn name(&self) -> Option<&str> {
        self.features.get("myname").map(String::as_str)
    }

    fn plays_chess960(&self) -> bool {
        let variants = self.features.get("variants").map_or("", String::as_str);
        self.has("setboard") && variants.split(',').any(|name| name.trim() == "fischerandom")
    }

    fn reusable(&self) -> bool {
        // Without a ping, the last game's words could be taken for this one's.
        self.has("ping") && !self.lacks("reuse")
    }

    fn new_game(
        &mut self,
        process: &mut Process,
        opening: &Game,
        timer: &Timer,
    ) -> Result<(), Silence> {
        let first = &opening.positions()[0];
        process.send(if needs_chess960(first) { "new\nvariant fischerandom" } else { "new" });
        process.send("force\neasy\npost");
        process.send(&match timer.limit {
            Limit::Clock(clock) => {
                level(clock.moves.map_or(0, u32::from), clock.base, clock.increment)
            }
            Limit::MoveTime(time) if time.subsec_nanos() == 0 => format!("st {}", time.as_secs()),
            // Many programs read whole seconds only, but take `time` in hundredths.
            Limit::MoveTime(time) => level(1, time, Duration::ZERO),
            Limit::Nodes(nodes) => format!("nps {nodes}\nst 1"),
            Limit::Depth(depth) => format!("st {}\nsd {depth}", AMPLE.as_secs()),
        });
        if *first != Chess::default() {
            self.set_up(process, first);
        }
        self.known = 0;
        if !self.has("ping") {
            return Ok(());
        }
        self.pings += 1;
        process.send(&format!("ping {}", self.pings));
        await_line(process, &format!("pong {}", self.pings))
    }

    fn go(&mut self, process: &Process, game: &Game, timers: &ByColor<Timer>) {
        process.send("force");
        let chess960 = needs_chess960(&game.positions()[0]);
        for &played in &game.moves()[self.known..] {
            match played.castling_side().filter(|_| chess960) {
                Some(side) => self.send_move(process, San::Castle(side)),
                None => self.send_move(process, move_to_text(played)),
            }
        }
        self.known = game.moves().len() + 1;
        self.side = game.position().turn();
        if !self.lacks("time") {
            let [own, other] = [self.side, !self.side].map(|side| {
                let time = match timers[side].limit {
                    Limit::Nodes(_) => Duration::from_secs(1),
                    Limit::Depth(_) => AMPLE,
                    _ => timers[side].clock.remaining,
                };
                (time.as_millis() / 10).max(1)
            });
            process.send(&format!("time {own}\notim {other}"));
        }
        process.send("go");
    }

    fn hear(&mut self, line: &str, thinking: &mut Thinking) -> Result<Option<String>, Failure> {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["move", text, ..] => return Ok(Some(text.to_owned())),
            ["resign", ..] => return Err(Failure::Resigned),
            [claim, ..] if claim == self.side.fold_wb("0-1", "1-0") => {
                return Err(Failure::Resigned);
            }
            ["Illegal", ..] => {
                return Err(Failure::Misbehaved(format!(
                    "refused a legal move: {}",
                    excerpt(line)
                )));
            }
            [depth, score, _time, _nodes, ..] => {
                if let (Ok(depth), Ok(score)) = (depth.parse(), score.parse::<i64>()) {
                    let mate = score.unsigned_abs() > MATE.unsigned_abs();
                    let score = if mate { mate_in(score % MATE) } else { centipawns(score) };
                    *thinking = Thinking { score: Some(score), depth: Some(depth) };
                }
            }
            _ => {}
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_feature_may_hold_spaces_and_signs() {
        let pairs = super::features(r#"ping=1  myname="A b=c" option="Hash -spin 1 1 9" done=1"#);
        let expected =
            [("ping", "1"), ("myname", "A b=c"), ("option", "Hash -spin 1 1 9"), ("done", "1")];
        assert_eq!(pairs, expected);
    }
}
