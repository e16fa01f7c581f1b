//! Another engine, which speaks the Gomocup protocol.

use std::time::{Duration, Instant};

use cellmate_engine::gomoku::{
    Board,
    gomocup::{coordinates, parse_coordinates},
};
use cellmate_formats::excerpt;
use cellmate_link::gomoku::Cell;

use super::referee::{Fault, Player};
use crate::{
    Error, Result,
    contest::{Limit, Timer},
    process::{Process, Silence},
};

/// How long an engine may take to load.
const START_TIME: Duration = Duration::from_secs(30);

/// One process for each game, so that a crash or a hang costs one game.
pub struct External<'a> {
    command: &'a str,
    process: Option<Process>,
    /// The moves that the engine has been told of, or has made.
    known: Option<usize>,
}

impl<'a> External<'a> {
    pub fn new(command: &'a str) -> Self {
        Self { command, process: None, known: None }
    }

    /// Checks that the engine takes this size, and returns its name.
    pub fn ask_name(command: &'a str, size: u8) -> Result<String> {
        let mut engine = Self::new(command);
        engine.start(size).map_err(|fault| match fault {
            Fault::Misconduct(deed) => Error::player(command, format!("it {deed}")),
            Fault::Broken(error) => error,
        })?;
        let about = engine.ask("ABOUT", START_TIME / 10).map(|(line, _)| line).unwrap_or_default();
        let field = |key: &str| about.split_once(&format!("{key}=\""))?.1.split('"').next();
        Ok(match field("name") {
            Some(name) => format!("{name} {}", field("version").unwrap_or_default()).trim().into(),
            None => command.to_owned(),
        })
    }

    fn start(&mut self, size: u8) -> Result<(), Fault> {
        self.quit();
        let process = Process::spawn(self.command);
        self.process = Some(process.map_err(|e| Fault::Broken(Error::player(self.command, e)))?);
        self.known = None;
        match self.ask(&format!("START {size}"), START_TIME)? {
            (line, _) if line.eq_ignore_ascii_case("OK") => Ok(()),
            (line, _) => Err(Fault::Misconduct(format!("refused to start: {}", excerpt(&line)))),
        }
    }

    /// Sends lines, and returns the answer and the time that it took.
    fn ask(&mut self, lines: &str, allowance: Duration) -> Result<(String, Duration), Fault> {
        let process = self.process.as_mut().expect("a game starts the engine");
        let asked = Instant::now();
        process.send(lines);
        let mut in_message = false;
        loop {
            let line = process.receive(asked + allowance).map_err(|silence| match silence {
                Silence::Late => Fault::Misconduct("lost on time".into()),
                ended => Fault::Misconduct(ended.to_string()),
            })?;
            let word = line.split_whitespace().next().unwrap_or_default().to_ascii_uppercase();
            in_message |= ["MESSAGE", "DEBUG"].contains(&word.as_str());
            // A raw byte in a message can end its line, and what follows is still the message.
            if is_answer(&word) || !in_message && !word.is_empty() {
                return Ok((line, process.last_arrival().saturating_duration_since(asked)));
            }
        }
    }

    fn quit(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.quit("END");
        }
    }
}

/// Whether a line that starts with this word, in capitals, is one that a request can get.
fn is_answer(word: &str) -> bool {
    let is_move = word.split_once(',').is_some_and(|(x, _)| x.parse::<i64>().is_ok());
    is_move || word.contains("=\"") || ["OK", "ERROR", "UNKNOWN", "SUGGEST"].contains(&word)
}

impl Drop for External<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

impl Player for External<'_> {
    fn new_game(&mut self, board: &Board, timer: &Timer) -> Result<(), Fault> {
        self.start(board.size())?;
        let time = timer.clock.remaining.as_millis();
        let game = if matches!(timer.limit, Limit::Clock(_)) { time } else { 0 };
        let (rule, process) = (board.rule() as u8, self.process.as_ref().expect("it has started"));
        process.send(&format!("INFO timeout_turn {time}\nINFO timeout_match {game}"));
        process.send(&format!("INFO game_type 1\nINFO rule {rule}"));
        Ok(())
    }

    fn choose(&mut self, board: &Board, timer: &Timer) -> Result<(Cell, Duration), Fault> {
        let moves = board.moves();
        let request = match (self.known, moves) {
            (_, []) => "BEGIN".to_owned(),
            (Some(known), [.., last]) if known + 1 == moves.len() => {
                format!("TURN {}", coordinates(*last))
            }
            _ => {
                let stone = |(ply, &cell)| {
                    format!("{},{}\n", coordinates(cell), 1 + (moves.len() - ply) % 2)
                };
                format!("BOARD\n{}DONE", String::from_iter(moves.iter().enumerate().map(stone)))
            }
        };
        let left = match timer.limit {
            Limit::Clock(_) => timer.clock.remaining.as_millis(),
            _ => i32::MAX as u128,
        };
        let (line, spent) =
            self.ask(&format!("INFO time_left {left}\n{request}"), timer.allowance())?;
        self.known = Some(moves.len() + 1);
        // A suggestion needs no PLAY if the next request gives the whole board.
        let suggested = line.strip_prefix("SUGGEST").inspect(|_| self.known = None);
        let cell = parse_coordinates(suggested.unwrap_or(&line), board.size());
        Ok((cell.map_err(|cause| Fault::Misconduct(format!("gave no move: {cause}")))?, spent))
    }
}
