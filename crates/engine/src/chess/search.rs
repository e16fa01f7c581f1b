//! Follows a search in the core: its lines as they come, the clock, and several lines at once.

use std::time::Instant;

use cellmate_link::chess::{
    self as link, Command, MAX_DEPTH, MAX_SKILL, Outcome, REPORT_FILL, Register, Reply, Report,
    RootMove, Score,
};
use shakmaty::{Move, Position};

use super::{
    Control, Driver, Error, Found, Game, Limits, Line, Watcher,
    convert::{move_from_link, move_to_link},
    driver::{decode, write},
};
use crate::{backend::limit_value, time::Doubt};

impl Driver {
    /// Searches the game's last position.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Found, Error> {
        self.search_watched(game, limits, &mut ())
    }

    /// Like [`search`](Self::search), with a watcher that sees progress and can stop it.
    pub fn search_watched(
        &mut self,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Result<Found, Error> {
        if limits.time.is_some() && !self.link.interruptible() {
            return Err(Error::NotInterruptible);
        }
        let mut roots = game.position().legal_moves().to_vec();
        roots.retain(|legal| limits.root_moves.is_empty() || limits.root_moves.contains(legal));
        if roots.is_empty() {
            return Ok(Found::default());
        }
        let started = Instant::now();
        let mut search = Search {
            game,
            scratch: game.recent(),
            limits,
            watcher,
            ranks_lines: self.skill == MAX_SKILL,
            started,
            own_time_from: started,
            doubt: Doubt::new(),
            found: Found::default(),
        };
        self.retrying(|driver| {
            // A second try counts from nothing, so that it gives what an undisturbed one would.
            search.found.nodes = 0;
            match limits.lines.min(roots.len()) {
                0 | 1 => search.one_line(driver, &roots),
                count => search.several_lines(driver, &roots, count),
            }
        })?;
        search.hidden_mate(self, &roots)?;
        Ok(Found { elapsed: started.elapsed(), ..search.found })
    }
}

struct Search<'a> {
    game: &'a Game,
    /// The end of the game, on which lines are played out.
    scratch: Game,
    limits: &'a Limits,
    watcher: &'a mut dyn Watcher,
    /// A lower level keeps its own choice first, though it may find better moves after it.
    ranks_lines: bool,
    started: Instant,
    /// When pondering ended.
    own_time_from: Instant,
    doubt: Doubt<Move>,
    found: Found,
}

/// One `Search` command.
struct Pass<'a> {
    first_depth: u8,
    last_depth: u8,
    roots: &'a [Move],
    /// Whether this pass is the whole search, so that each of its lines is news.
    whole: bool,
}

impl Search<'_> {
    fn last_depth(&self) -> u8 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    fn one_line(&mut self, driver: &mut Driver, roots: &[Move]) -> Result<(), Error> {
        let pass = Pass { first_depth: 1, last_depth: self.last_depth(), roots, whole: true };
        self.run(driver, &pass).map(drop)
    }

    /// Searches each depth once for each line, barring the moves that already have one.
    fn several_lines(
        &mut self,
        driver: &mut Driver,
        roots: &[Move],
        count: usize,
    ) -> Result<(), Error> {
        for depth in 1..=self.last_depth() {
            let mut rest = roots.to_vec();
            let mut fresh = Vec::new();
            while fresh.len() < count {
                let pass =
                    Pass { first_depth: depth, last_depth: depth, roots: &rest, whole: false };
                // An unfinished pass may not have reached its best move yet.
                let Some(line) = self.run(driver, &pass)?.filter(|line| line.complete) else {
                    break;
                };
                rest.retain(|&root| root != line.moves[0]);
                fresh.push(line);
                if self.must_stop() || self.limits.nodes.is_some_and(|n| self.found.nodes >= n) {
                    break;
                }
            }
            // The lower skill levels stop short of the depth that they were asked for.
            let reached = fresh.len() == count && fresh.iter().all(|line| line.depth >= depth);
            self.merge(fresh, count);
            if !reached || self.has_enough() {
                break;
            }
        }
        Ok(())
    }

    /// Looks for the wanted mate where pruning may have hidden it, as behind a zugzwang.
    fn hidden_mate(&mut self, driver: &mut Driver, roots: &[Move]) -> Result<(), Error> {
        let Some(moves) = self.limits.mate else { return Ok(()) };
        if self.has_enough() {
            return Ok(());
        }
        let last_depth = (2 * moves.clamp(1, 100) as u8).min(self.last_depth());
        let pass = Pass { first_depth: 1, last_depth, roots, whole: false };
        let line =
            driver.at_full_width(|driver| driver.retrying(|driver| self.run(driver, &pass)))?;
        let mate = line.filter(|line| self.is_wanted_mate(line.score));
        self.merge(mate.into_iter().collect(), self.limits.lines.max(1));
        Ok(())
    }

    fn is_wanted_mate(&self, score: Score) -> bool {
        let lengths = score.mate_in_moves().zip(self.limits.mate);
        lengths.is_some_and(|(moves, most)| moves > 0 && moves as u16 <= most)
    }

    /// Puts one depth's lines, which may be too few, ahead of the older ones.
    fn merge(&mut self, mut fresh: Vec<Line>, count: usize) {
        if fresh.is_empty() {
            return;
        }
        if self.ranks_lines {
            fresh.sort_by_key(|line| std::cmp::Reverse(line.score));
        }
        let mut older = std::mem::take(&mut self.found.lines);
        older.retain(|old| fresh.iter().all(|new| new.moves[0] != old.moves[0]));
        self.publish(fresh.into_iter().chain(older).take(count).collect());
    }

    fn publish(&mut self, lines: Vec<Line>) {
        self.found.lines = lines;
        self.found.elapsed = self.started.elapsed();
        self.watcher.progress(&self.found);
    }

    /// Runs one pass, and returns its last line. Only a pass that starts above depth 1 has none.
    fn run(&mut self, driver: &mut Driver, pass: &Pass) -> Result<Option<Line>, Error> {
        let entries = driver.table_entries();
        let follows = driver.reports_root_moves() && self.watcher.follows_root_moves();
        let asks = entries.map_or(0, |_| REPORT_FILL) | if follows { RootMove::ASK } else { 0 };
        let first_depth = pass.first_depth | asks;
        let job = Command::Search { first_depth, last_depth: pass.last_depth };
        let legal = self.game.position().legal_moves().into_iter();
        let barred = legal.filter(|root| !pass.roots.contains(root)).map(move_to_link).collect();
        let set_up = [&driver.level()[..], &self.registers(), &driver.bar(barred)].concat();
        driver.send(self.game, &set_up, Some(job))?;

        let nodes_before = self.found.nodes;
        let mut sent = Vec::new();
        let mut last_line = None;
        let ending = driver.link.run(|response| {
            match response.and_then(Reply::decode) {
                Some(Reply::Line { first, moves }) => {
                    sent.resize(first.into(), link::Move::NONE);
                    sent.extend(moves);
                }
                Some(Reply::Value(bits)) if let Some(root) = RootMove::from_bits(bits) => {
                    if let Some(played) = move_from_link(root.played, self.game.position()) {
                        self.watcher.root_move(played, root.number);
                    }
                }
                Some(Reply::Value(filled)) if let Some(entries) = entries => {
                    self.watcher.table_filled((1000 * filled.min(entries) / entries) as u16);
                }
                Some(Reply::Report(report)) => {
                    self.found.nodes = nodes_before + report.nodes;
                    let line = self.judge(&std::mem::take(&mut sent), report);
                    last_line = line.filter(|line| pass.roots.contains(&line.moves[0]));
                    if let Some(line) = last_line.as_ref().filter(|_| pass.whole) {
                        self.publish(vec![line.clone()]);
                        return if report.complete { self.has_enough() } else { self.must_stop() };
                    }
                }
                _ => {}
            }
            self.must_stop()
        })?;

        let (best, nodes) = match decode(job, ending)? {
            Reply::Best { best, nodes, .. } => (best, nodes),
            reply => return Err(Error::Unexpected { command: job, reply: Some(reply) }),
        };
        self.found.nodes = nodes_before + nodes;
        match last_line {
            Some(line) if move_to_link(line.moves[0]) == best => Ok(Some(line)),
            None if best == link::Move::NONE && pass.first_depth > 1 => Ok(None),
            _ => Err(Error::IllegalMove(best)),
        }
    }

    fn registers(&self) -> [Command; 3] {
        let left = |limit: Option<u64>, spent: u64| {
            limit_value(limit.map(|limit| limit.saturating_sub(spent)))
        };
        [
            write(Register::NodeLimit, left(self.limits.nodes, self.found.nodes)),
            write(Register::SoftNodeLimit, left(self.limits.soft_nodes, self.found.nodes)),
            write(Register::CycleLimit, left(self.limits.cycles, 0)),
        ]
    }

    /// Keeps the moves up to the first illegal one or the end of the game.
    fn judge(&mut self, sent: &[link::Move], report: Report) -> Option<Line> {
        let mut moves = Vec::new();
        for &next in sent {
            let Some(legal) = move_from_link(next, self.scratch.position()) else { break };
            // A game that could be claimed drawn at the root still needs its one move.
            let over = self.scratch.outcome() != Outcome::Ongoing;
            if over && !moves.is_empty() {
                break;
            }
            self.scratch.play(legal);
            moves.push(legal);
            if over {
                break;
            }
        }
        for _ in &moves {
            self.scratch.undo();
        }
        let Report { depth, selective_depth, complete, score, .. } = report;
        (!moves.is_empty()).then_some(Line { moves, score, depth, selective_depth, complete })
    }

    /// Whether the watcher or the hard time limit ends the search now.
    fn must_stop(&mut self) -> bool {
        match self.watcher.control() {
            Control::Stop => true,
            Control::Ponder => {
                self.own_time_from = Instant::now();
                false
            }
            Control::Go => self.limits.time.is_some_and(|budget| {
                // A search that pondered past its hard limit has done this move's work already.
                let pondered = self.own_time_from - self.started;
                self.own_time_from.elapsed().max(pondered) >= budget.hard
            }),
        }
    }

    /// Whether the iteration just finished is the last.
    fn has_enough(&mut self) -> bool {
        let mate_found = self.found.score().is_some_and(|score| self.is_wanted_mate(score));
        let mut node_limits = [self.limits.nodes, self.limits.soft_nodes].into_iter().flatten();
        let spent = node_limits.any(|limit| self.found.nodes >= limit);
        if let Some(line) = self.found.lines.first() {
            self.doubt.note(line.moves[0], line.score.0);
        }
        let soft_limit = self.limits.time.map(|budget| self.doubt.soft_limit(budget));
        let late = soft_limit.is_some_and(|limit| self.started.elapsed() >= limit);
        self.must_stop() || mate_found || spent || late && self.watcher.control() == Control::Go
    }
}
