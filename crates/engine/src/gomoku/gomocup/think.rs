//! A search for the manager: its limits, its analysis lines, and what ends it early.

use std::time::{Duration, Instant};

use cellmate_link::gomoku::{Cell, Choice};

use super::{
    Answer, Brain, connect, coordinates,
    position::{Owner, Position},
};
use crate::{gomoku::Limits, time::Budget};

/// How long the thought for one request may go on once `END` waits behind it.
const LAST_THOUGHT: Duration = Duration::from_millis(300);

impl Brain<'_> {
    /// Makes the engine's move.
    pub(super) fn think(&mut self, position: Position) -> Answer {
        let choice = self.search(&position, 1)?;
        self.play(position, choice.cell)
    }

    pub(super) fn play(&mut self, mut position: Position, cell: Cell) -> Answer {
        position.add(cell, Owner::Engine)?;
        self.position = Some(position);
        Ok(coordinates(cell))
    }

    /// Searches with one of so many equal shares of a move's limits. Only a whole one is shown.
    pub(super) fn search(&mut self, position: &Position, shares: u32) -> Result<Choice, String> {
        let started = Instant::now();
        let (rule, whole) = self.settings.for_move(self.options.level)?;
        let limits = Limits {
            nodes: whole.nodes.map(|nodes| nodes / u64::from(shares)),
            time: whole
                .time
                .map(|Budget { soft, hard }| Budget { soft: soft / shares, hard: hard / shares }),
            ..whole
        };
        let board = position.board(rule)?;
        let driver = connect(&mut self.driver, &self.options.backend, board.size())?;
        driver.set_seed(self.seed);
        let (depth, detail) = (self.settings.depth, self.settings.detail && shares == 1);
        // The core has no limit by depth, and runs on until the stop reaches it.
        let mut at_depth = None;
        let found = driver.search_watched(&board, &limits, &mut |report| {
            if let Some(choice) = report.filter(|_| at_depth.is_none()) {
                if detail {
                    self.output.say(&analysis(choice));
                }
                at_depth = depth.is_some_and(|depth| choice.depth >= depth).then_some(choice);
            }
            let ending = self.input.end_waits() && started.elapsed() >= LAST_THOUGHT / shares;
            at_depth.is_some() || ending || self.input.wants_move_now() || self.output.has_failed()
        });
        // After a failure, the next request connects afresh.
        let last = found.inspect_err(|_| self.driver = None).map_err(|error| error.to_string())?;
        self.settings.charge(started.elapsed());
        let choice = at_depth.unwrap_or(last);
        if self.options.messages && shares == 1 {
            self.output.say(&summary(choice));
        }
        Ok(choice)
    }
}

fn summary(Choice { depth, score, nodes, .. }: Choice) -> String {
    format!("MESSAGE depth {depth} score {} nodes {nodes}", score.0)
}

/// Yixin-Board marks the best move on its board, keeps the value and the line, and logs the rest.
fn analysis(choice: Choice) -> String {
    let best = coordinates(choice.cell);
    let ending = choice.score.plies_to_win().map(|plies| match plies {
        1.. => format!(" wins in {plies} plies"),
        _ => format!(" loses in {} plies", -plies),
    });
    format!(
        "MESSAGE REALTIME BEST {best}\nMESSAGE REALTIME VAL {}\nMESSAGE REALTIME PV {best}\n{}{}",
        choice.score.0,
        summary(choice),
        ending.unwrap_or_default(),
    )
}
