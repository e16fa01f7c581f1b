//! Has the core choose among the moves that the tables rank first.

use std::{cmp::Reverse, time::Duration};

use cellmate_link::chess::Score;
use shakmaty::Move;
use shakmaty_syzygy::Wdl;

use super::Ranking;
use crate::{
    chess::{Control, Driver, Error, Found, Game, Limits, Watcher},
    time::Budget,
};

/// Above every evaluation, and below every mate.
const WIN: i16 = 10_000;

/// The look for a mate takes at most so many nodes, and at most one part in four of each limit.
const SCOUT_NODES: u64 = 100_000;
const SCOUT_SHARE: u32 = 4;

impl Ranking {
    /// Like [`Driver::search_watched`].
    pub fn search(
        &self,
        driver: &mut Driver,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Result<Found, Error> {
        let mut guide = Guide { ranking: self, watcher, playable: self.best(), spent: None };
        let detours = self.detours();
        let mut spent = Found::default();
        if limits.mate.is_some() {
            guide.allow(self.winning());
        } else if detours.len() > guide.playable.len() {
            // The shortest way to a capture may give a queen away where another move mates.
            spent = driver.search_watched(game, &scouting(limits, detours), &mut guide)?;
            guide.allow(spent.best().filter(|_| spent.score().is_some_and(mates)));
        }

        let mut root_moves = guide.playable.clone();
        let others = self.in_order().filter(|played| !guide.playable.contains(played));
        root_moves.extend(others.take(limits.lines.saturating_sub(root_moves.len())));
        let rest = Limits { root_moves, ..remaining(limits, &spent) };
        guide.spent = Some((spent.nodes, spent.elapsed));
        let found = driver.search_watched(game, &rest, &mut guide)?;
        if let Some(corrected) = guide.correct(&found) {
            return Ok(corrected);
        }
        // Several lines were asked for, and the search ended before a playable move had one.
        guide.spent = Some((spent.nodes + found.nodes, spent.elapsed + found.elapsed));
        let least = Limits { root_moves: guide.playable.clone(), ..Limits::depth(1) };
        let found = driver.search_watched(game, &least, &mut guide)?;
        Ok(guide.correct(&found).unwrap_or(found))
    }
}

/// Stands between the search and its watcher, which sees only what agrees with the tables.
struct Guide<'a> {
    ranking: &'a Ranking,
    watcher: &'a mut dyn Watcher,
    playable: Vec<Move>,
    /// The nodes and time before this search. `None` while scouting, which is not shown.
    spent: Option<(u64, Duration)>,
}

impl Guide<'_> {
    fn allow(&mut self, moves: impl IntoIterator<Item = Move>) {
        for played in moves {
            if !self.playable.contains(&played) {
                self.playable.push(played);
            }
        }
    }

    /// With the tables' scores and order. `None` unless a playable move leads.
    fn correct(&self, found: &Found) -> Option<Found> {
        let (nodes, elapsed) = self.spent?;
        let mut lines = found.lines.clone();
        for line in &mut lines {
            line.score = match self.ranking.result(line.moves[0])? {
                Wdl::Win => line.score.max(Score(WIN)),
                Wdl::Loss => line.score.min(Score(-WIN)),
                _ => Score(0),
            };
        }
        lines.sort_by_key(|line| Reverse((self.playable.contains(&line.moves[0]), line.score)));
        let found = Found { lines, nodes: nodes + found.nodes, elapsed: elapsed + found.elapsed };
        self.playable.contains(&found.best()?).then_some(found)
    }
}

impl Watcher for Guide<'_> {
    fn progress(&mut self, found: &Found) {
        if let Some(corrected) = self.correct(found) {
            self.watcher.progress(&corrected);
        }
    }

    fn table_filled(&mut self, permille: u16) {
        self.watcher.table_filled(permille);
    }

    fn follows_root_moves(&self) -> bool {
        self.watcher.follows_root_moves()
    }

    fn root_move(&mut self, played: Move, number: u16) {
        self.watcher.root_move(played, number);
    }

    fn control(&mut self) -> Control {
        self.watcher.control()
    }
}

fn mates(score: Score) -> bool {
    score.mate_in_moves().is_some_and(|moves| moves > 0)
}

fn scouting(limits: &Limits, root_moves: Vec<Move>) -> Limits {
    let share = |limit: u64| limit / u64::from(SCOUT_SHARE);
    let nodes = [limits.nodes, limits.soft_nodes].into_iter().flatten().map(share);
    Limits {
        depth: limits.depth,
        nodes: Some(nodes.fold(SCOUT_NODES, u64::min)),
        cycles: limits.cycles.map(share),
        time: limits.time.map(|budget| Budget::fixed(budget.soft / SCOUT_SHARE)),
        root_moves,
        ..Limits::default()
    }
}

fn remaining(limits: &Limits, spent: &Found) -> Limits {
    let less = |limit: Option<u64>| limit.map(|nodes| nodes.saturating_sub(spent.nodes));
    let scouted = |cycles: u64| if spent.nodes > 0 { cycles / u64::from(SCOUT_SHARE) } else { 0 };
    Limits {
        nodes: less(limits.nodes),
        soft_nodes: less(limits.soft_nodes),
        cycles: limits.cycles.map(|cycles| cycles - scouted(cycles)),
        time: limits.time.map(|budget| budget.less(spent.elapsed)),
        ..limits.clone()
    }
}
