//! Iterative deepening: windows, limits and reports.

use cellmate_link::{
    Host, Response,
    chess::{Move, REPORT_FILL, Reply, Report, RootMove, STACK_PLIES, Score, Tunable},
};

use super::{
    board::Board,
    commands::ChessModel,
    node::Node,
    picker::Hint,
    search::{INFINITY, Search},
    skill::Skill,
};

/// The model has no clock. It counts this many cycles a node, near what the gateware takes.
pub const CYCLES_PER_NODE: u64 = 9;

/// Aspiration starts at this depth, and gives way to an open window at this half-width.
const ASPIRATION_DEPTH: u8 = 4;
const OPEN_WINDOW: i32 = 1024;

fn unless_zero(limit: u64) -> u64 {
    if limit == 0 { u64::MAX } else { limit }
}

impl ChessModel {
    /// Runs a search, sends its lines, and returns its last reply. `asks` has the flags of the
    /// command's first depth.
    pub(super) fn search(
        &mut self,
        depths: (u8, u8),
        asks: u8,
        id: u8,
        host: &mut dyn Host,
    ) -> Reply {
        const PLIES: usize = STACK_PLIES as usize;
        let registers = &self.registers;
        let soft_limit = unless_zero(registers.soft_node_limit);
        let node_limit = unless_zero(registers.node_limit)
            .min(unless_zero(registers.cycle_limit.div_ceil(CYCLES_PER_NODE)));
        let board = *self.game.board();
        let skill = Skill::new(registers.skill, registers.seed, &board);
        let (first, last) = (depths.0.min(skill.sight(0)), depths.1);
        self.table.start_search(registers);
        let mut search = Search {
            core: self,
            host,
            id,
            asks,
            skill,
            nodes: 0,
            node_limit,
            may_stop: false,
            deepest: 0,
            verdict: None,
            lines: [[Move::NONE; PLIES]; PLIES],
            line_ends: [0; PLIES],
            news: None,
        };

        let (mut hint, mut score) = (Hint::default(), 0);
        for depth in first..=last {
            search.may_stop = depth > 1;
            let previous = (depth > first && depth >= ASPIRATION_DEPTH).then_some(score);
            let complete = search.iterate(&board, depth, previous, &mut hint, &mut score);
            let draws_lots = search.skill.draws_lots();
            if let Some(news) = search.news.take() {
                (hint, score) = news;
                if !draws_lots {
                    search.report(depth, complete, score);
                }
            }
            if !complete || search.nodes >= soft_limit && !draws_lots {
                break;
            }
            if depth == last || depth >= search.skill.sight(score) {
                if let Some((complete, found)) = search.glance(&board, depth, hint, score) {
                    score = found;
                    search.report(depth, complete, score);
                }
                break;
            }
        }
        let (best, nodes) = (search.lines[0][0], search.nodes);
        self.registers.cycles = nodes * CYCLES_PER_NODE;
        Reply::Best { best, score: Score(score as i16), nodes }
    }
}

impl Search<'_> {
    /// Searches one depth in ever wider windows. False if it was stopped or found no move.
    fn iterate(
        &mut self,
        board: &Board,
        depth: u8,
        previous: Option<i32>,
        hint: &mut Hint,
        score: &mut i32,
    ) -> bool {
        let mut centre = previous.unwrap_or(0);
        let mut width = previous.map_or(0, |_| self.core.registers[Tunable::AspirationWindow]);
        loop {
            let (alpha, beta) = match width {
                1..OPEN_WINDOW => (centre - width, centre + width),
                _ => (-INFINITY, INFINITY),
            };
            let root = Node::root(board, depth.into(), alpha, beta, *hint);
            let Ok((found, has_moves)) = self.root(board, root) else {
                return false;
            };
            if !has_moves {
                *score = found;
                return false;
            } else if alpha < found && found < beta {
                return true;
            }
            *hint = self.news.map_or(*hint, |(hint, _)| hint);
            (centre, width) = (found, width * 2);
        }
    }

    /// A lower level's second look at the root. If that finds a line, returns whether it ended, and
    /// the line's score.
    fn glance(&mut self, board: &Board, depth: u8, hint: Hint, score: i32) -> Option<(bool, i32)> {
        let alpha = self.skill.begin_glance(self.lines[0][0], score, -INFINITY)?;
        let ended =
            self.root(board, Node::root(board, depth.into(), alpha, INFINITY, hint)).is_ok();
        self.news.take().map(|(_, found)| (ended, found))
    }

    /// Sends a reply that does not end the search.
    fn send(&mut self, reply: Reply) {
        self.host.respond(Response { last: false, ..reply.encode(self.id) });
    }

    pub fn report_root_move(&mut self, played: Move, number: i32) {
        if self.asks & RootMove::ASK != 0 && self.nodes >> RootMove::QUIET_BITS != 0 {
            self.send(Reply::Value(RootMove::new(played, number as u16).to_bits()));
        }
    }

    fn report(&mut self, depth: u8, complete: bool, score: i32) {
        let line = self.lines[0];
        for (index, chunk) in line[..self.line_ends[0]].chunks(4).enumerate() {
            let mut moves = [Move::NONE; 4];
            moves[..chunk.len()].copy_from_slice(chunk);
            self.send(Reply::Line { first: 4 * index as u8, moves });
        }
        if self.asks & REPORT_FILL != 0 {
            self.send(Reply::Value(self.core.table.filled().into()));
        }
        let (selective_depth, score, nodes) = (self.deepest as u8, Score(score as i16), self.nodes);
        self.send(Reply::Report(Report { depth, selective_depth, complete, score, nodes }));
    }
}
