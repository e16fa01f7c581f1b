//! Iterative deepening: each search's depths and windows, and the main search's reports.

use cellmate_link::{
    Host, Response,
    chess::{Build, Move, REPORT_FILL, Reply, Report, RootMove, Score, Tunable},
};

use super::{
    clock::{Clock, Stopped},
    lines::Lines,
    node::{INFINITY, Node, Root},
    shared::Shared,
    skill::Skill,
};

/// The search whose lines are reported and whose move is played. The others are its helpers.
pub const MAIN: usize = 0;

/// Aspiration starts at this depth, and gives way to an open window at this half-width.
const ASPIRATION_DEPTH: u8 = 4;
const OPEN_WINDOW: i32 = 1024;

/// What a `Search` command asks for.
#[derive(Clone, Copy)]
pub struct Order {
    pub id: u8,
    pub first_depth: u8,
    pub last_depth: u8,
    /// The flags that ask for more replies.
    pub asks: u8,
}

pub struct Deepening<'a> {
    pub clock: Clock,
    pub skill: Skill,
    host: &'a mut dyn Host,
    order: Order,
    /// The main search's.
    depth: u8,
    /// Each search's half-width, or 0 for an open window.
    widths: [i32; Build::MAX_SEARCHES as usize],
    lines: Lines,
    line_end: usize,
    score: i32,
    /// The root's line has changed since the last report.
    news: bool,
}

impl<'a> Deepening<'a> {
    pub fn new(order: Order, shared: &Shared, host: &'a mut dyn Host) -> Self {
        let registers = &shared.registers;
        let skill = Skill::new(registers.skill, registers.seed, shared.game.board());
        Self {
            clock: Clock::new(registers),
            host,
            depth: order.first_depth.min(skill.sight(0)),
            skill,
            order,
            widths: [0; _],
            lines: Lines::default(),
            line_end: 0,
            score: 0,
            news: false,
        }
    }

    #[inline]
    pub fn count(&mut self, ply: usize) -> Result<(), Stopped> {
        self.clock.count(ply, || self.host.waiting().is_some())
    }

    /// A search's next root, given the one that it has just finished. Before the first, that has depth 0.
    pub fn deepen(&mut self, search: usize, last: &Node, shared: &Shared) -> Result<Root, Stopped> {
        let (mut depth, centre) = (last.depth as u8, last.final_score());
        let missed_window = last.moves > 0 && !(last.raised_alpha && last.best < last.beta);
        if depth == 0 {
            depth = self.depth;
        } else if missed_window && !self.skill.is_glancing() {
            self.widths[search] *= 2;
        } else {
            let aspires = self.depth + 1 >= ASPIRATION_DEPTH;
            self.widths[search] =
                if aspires { shared.registers[Tunable::AspirationWindow] } else { 0 };
            if search != MAIN {
                // A helper works a ply ahead of the main search, and fills the table for it.
                depth = (self.depth + 1).min(self.order.last_depth);
            } else if let Some(alpha) = self.conclude(last, shared)? {
                return Ok(Root { depth, alpha, beta: INFINITY, hint: last.hint });
            } else {
                self.depth += 1;
                depth = self.depth;
            }
        }
        self.clock.may_stop = self.depth > 1;
        let (alpha, beta) = match self.widths[search] {
            width @ 1..OPEN_WINDOW => (centre - width, centre + width),
            _ => (-INFINITY, INFINITY),
        };
        Ok(Root { depth, alpha, beta, hint: last.hint })
    }

    /// Reports an iteration of the main search, and ends all searches if it is the last. If a lower
    /// level's glance comes first, returns the score that a move must beat in that.
    fn conclude(&mut self, root: &Node, shared: &Shared) -> Result<Option<i32>, Stopped> {
        let glanced = self.skill.is_glancing();
        if root.moves == 0 && !glanced {
            self.score = root.final_score();
        }
        self.report(true, shared);
        let has_time = !self.clock.is_past_soft_limit() || self.skill.draws_lots();
        if root.moves > 0 && !glanced && has_time {
            if self.depth != self.order.last_depth && self.depth < self.skill.sight(self.score) {
                return Ok(None);
            }
            if let Some(alpha) =
                self.skill.begin_glance(self.lines.root()[0], self.score, -INFINITY)
            {
                return Ok(Some(alpha));
            }
        }
        Err(Stopped)
    }

    /// The main search has a new best move at a node.
    pub fn extend_line(&mut self, node: &Node, first: Move) {
        self.lines.extend(node.ply, first, node.line_end);
        if node.ply == 0 {
            (self.news, self.score, self.line_end) = (true, node.best, node.line_end);
        }
    }

    /// Sends what a stopped iteration has found, and returns the last reply.
    pub fn end(&mut self, shared: &Shared) -> Reply {
        self.report(false, shared);
        Reply::Best {
            best: self.lines.root()[0],
            score: Score(self.score as i16),
            nodes: self.clock.nodes,
        }
    }

    /// Sends a reply that does not end the search.
    fn send(&mut self, reply: Reply) {
        self.host.respond(Response { last: false, ..reply.encode(self.order.id) });
    }

    pub fn report_root_move(&mut self, played: Move, number: i32) {
        if self.order.asks & RootMove::ASK != 0 && self.clock.nodes >> RootMove::QUIET_BITS != 0 {
            self.send(Reply::Value(RootMove::new(played, number as u16).to_bits()));
        }
    }

    /// Sends the root's line, if it is new.
    fn report(&mut self, complete: bool, shared: &Shared) {
        if !std::mem::take(&mut self.news) || self.skill.draws_lots() {
            return;
        }
        let line = *self.lines.root();
        for (index, chunk) in line[..self.line_end].chunks(4).enumerate() {
            let mut moves = [Move::NONE; 4];
            moves[..chunk.len()].copy_from_slice(chunk);
            self.send(Reply::Line { first: 4 * index as u8, moves });
        }
        if self.order.asks & REPORT_FILL != 0 {
            self.send(Reply::Value(shared.table.filled().into()));
        }
        let (depth, score, nodes) = (self.depth, Score(self.score as i16), self.clock.nodes);
        let selective_depth = self.clock.deepest as u8;
        self.send(Reply::Report(Report { depth, selective_depth, complete, score, nodes }));
    }
}
