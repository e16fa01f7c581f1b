//! The searches of an analysis. Only iterations that were finished are believed.

use cellmate_engine::{
    chess::{Driver, Error, Found, Game, Limits, Line, Watcher},
    tablebase::Tablebase,
    time::Budget,
};
use cellmate_link::chess::Outcome;

use super::judgement::Judgement;
use crate::commands::tables::tell_warnings;

/// A move that seems to lose this share of the point is searched again beside the best one.
const SUSPECT_LOSS: f64 = 0.03;

/// That search gets this many times the nodes and the time, or this many more plies.
const SECOND_EFFORT: u32 = 6;
const SECOND_DEPTH: u8 = 2;

pub struct Searcher {
    driver: Driver,
    tables: Tablebase,
    limits: Limits,
}

/// Keeps the last iteration in which this many lines were finished.
struct Finished {
    count: usize,
    lines: Vec<Line>,
}

impl Watcher for Finished {
    fn progress(&mut self, Found { lines, .. }: &Found) {
        let is_finished = |line: &Line| line.complete && line.depth == lines[0].depth;
        if lines.len() == self.count && lines.iter().all(is_finished) {
            self.lines.clone_from(lines);
        }
    }
}

/// The engine takes a position's second coming for a draw, as suits a player. In a game only the
/// third is one, so the engine is not told of what has stood on the board just once.
fn since_first_repetition(game: &Game) -> Game {
    let recent = game.recent();
    let (positions, moves) = (recent.positions(), recent.moves());
    let repeats = |&ply: &usize| positions[..ply].contains(&positions[ply]);
    let first = (0..moves.len()).find(repeats).unwrap_or(moves.len());
    let mut shorter = Game::new(positions[first].clone());
    moves[first..].iter().for_each(|&played| shorter.play(played));
    shorter
}

impl Searcher {
    pub fn new(driver: Driver, tables: Tablebase, limits: Limits) -> Self {
        Self { driver, tables, limits }
    }

    pub fn new_game(&mut self) {
        self.driver.new_game();
    }

    fn finished(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Line>, Error> {
        let mut finished = Finished { count: limits.lines.max(1), lines: Vec::new() };
        let game = since_first_repetition(game);
        self.tables.search_watched(&mut self.driver, &game, limits, &mut finished)?;
        tell_warnings(&self.tables);
        Ok(finished.lines)
    }

    /// `None` when there is no legal move.
    pub fn best_line(&mut self, game: &Game) -> Result<Option<Line>, Error> {
        Ok(self.finished(game, &self.limits.clone())?.pop())
    }

    /// Confirms a loss by searching both moves from the same position, to the same depth.
    pub fn judge(&mut self, game: &Game, best: Line, played: Line) -> Result<Judgement, Error> {
        let first = Judgement { best, played };
        if first.loss() < SUSPECT_LOSS && first.mate().is_none() {
            return Ok(first);
        }
        let Limits { depth, nodes, time, .. } = self.limits;
        let played_move = first.played.moves[0];
        let limits = Limits {
            depth: depth.map(|depth| depth + SECOND_DEPTH),
            nodes: nodes.map(|nodes| nodes.saturating_mul(SECOND_EFFORT.into())),
            time: time.map(|time| Budget::fixed(time.hard.saturating_mul(SECOND_EFFORT))),
            root_moves: vec![first.best.moves[0], played_move],
            lines: 2,
            ..Limits::default()
        };
        let Ok(mut lines) = <[Line; 2]>::try_from(self.finished(game, &limits)?) else {
            // The limit was too small to confirm anything.
            return Ok(Judgement { played: first.best.clone(), best: first.best });
        };
        lines.sort_by_key(|line| line.moves[0] == played_move);
        let [best, played] = lines;
        let mut judgement = Judgement { best, played };
        if judgement.mate().is_some() {
            self.play_out(game, &mut judgement.best)?;
            self.play_out(game, &mut judgement.played)?;
        }
        Ok(judgement)
    }

    /// Lengthens a mating line that the table cut short.
    fn play_out(&mut self, game: &Game, line: &mut Line) -> Result<(), Error> {
        let Some(moves) = line.score.mate_in_moves() else { return Ok(()) };
        let mut game = game.recent();
        line.moves.iter().for_each(|&played| game.play(played));
        let plies = 2 * usize::from(moves.unsigned_abs());
        while line.moves.len() < plies && game.outcome() == Outcome::Ongoing {
            let rest = self.best_line(&game)?.filter(|rest| rest.score.mate_in_moves().is_some());
            let Some(Line { moves: rest, .. }) = rest else { break };
            rest.iter().for_each(|&played| game.play(played));
            line.moves.extend(rest);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use cellmate_engine::backend::Backend;
    use cellmate_link::chess::Score;

    use super::*;

    fn searcher(nodes: u64) -> Searcher {
        Searcher::new(
            Driver::open(&Backend::Model).unwrap(),
            Tablebase::default(),
            Limits::nodes(nodes),
        )
    }

    #[test]
    fn a_loss_that_a_search_of_both_moves_does_not_show_gets_no_mark() {
        let game = Game::default();
        let line = |text, score| {
            let (moves, score) = (vec![game.parse_move(text).unwrap()], Score(score));
            Line { moves, score, depth: 1, selective_depth: 1, complete: true }
        };
        for nodes in [1, 2000] {
            let judgement = searcher(nodes).judge(&game, line("f3", 900), line("e4", 0)).unwrap();
            assert!(judgement.mark().is_none());
        }
    }

    #[test]
    fn a_line_comes_from_a_finished_iteration_wherever_the_limit_falls() {
        let mut searcher = searcher(1);
        for nodes in (1..3000).step_by(97) {
            searcher.new_game();
            searcher.limits.nodes = Some(nodes);
            assert!(searcher.best_line(&Game::default()).unwrap().unwrap().complete, "{nodes}");
        }
    }
}
