//! Iterative deepening: windows, limits, skill and reports.

use cellmate_link::{
    Host, Response,
    chess::{MAX_SKILL, Move, Reply, Report, STACK_PLIES, Score, Tunable},
};

use super::{
    board::Board,
    commands::ChessModel,
    picker::Hint,
    search::{INFINITY, Node, Search},
};

/// The model has no clock. It counts this many cycles a node, near what the gateware takes.
pub const CYCLES_PER_NODE: u64 = 9;

/// Aspiration starts at this depth, and gives way to an open window at this half-width.
const ASPIRATION_DEPTH: u8 = 4;
const OPEN_WINDOW: i32 = 1024;

/// How a level below full strength is weakened.
#[derive(Clone, Copy, Debug)]
pub struct SkillLevel {
    pub depth: u8,
    /// Evaluations are off by up to 2048 centipawns shifted right by this.
    pub noise_shift: u8,
}

/// Levels 0 to 7. At level 0 the noise is the whole score, and pawns promote only to queens.
pub const SKILL_LEVELS: [SkillLevel; MAX_SKILL as usize] = {
    const fn level(depth: u8, noise_shift: u8) -> SkillLevel {
        SkillLevel { depth, noise_shift }
    }
    [
        level(1, 0),
        level(1, 1),
        level(1, 2),
        level(2, 3),
        level(3, 4),
        level(4, 5),
        level(6, 6),
        level(9, 7),
    ]
};

fn unless_zero(limit: u64) -> u64 {
    if limit == 0 { u64::MAX } else { limit }
}

impl ChessModel {
    /// Runs a search, sends its lines, and returns its last reply.
    pub(super) fn search(
        &mut self,
        depths: (u8, u8),
        reports_fill: bool,
        id: u8,
        host: &mut dyn Host,
    ) -> Reply {
        const PLIES: usize = STACK_PLIES as usize;
        let registers = &self.registers;
        let cap =
            SKILL_LEVELS.get(usize::from(registers.skill)).map_or(u8::MAX, |level| level.depth);
        let (first, last) = (depths.0.min(cap), depths.1.min(cap));
        let soft_limit = unless_zero(registers.soft_node_limit);
        let node_limit = unless_zero(registers.node_limit)
            .min(unless_zero(registers.cycle_limit.div_ceil(CYCLES_PER_NODE)));
        let board = *self.game.board();
        self.table.start_search(registers);
        let mut search = Search {
            core: self,
            host,
            nodes: 0,
            node_limit,
            may_stop: false,
            deepest: 0,
            lines: [[Move::NONE; PLIES]; PLIES],
            line_ends: [0; PLIES],
            news: None,
        };

        let (mut hint, mut score) = (Hint::default(), 0);
        for depth in first..=last {
            search.may_stop = depth > 1;
            let previous = (depth > first && depth >= ASPIRATION_DEPTH).then_some(score);
            let complete = search.iterate(&board, depth, previous, &mut hint, &mut score);
            if let Some(news) = search.news.take() {
                (hint, score) = news;
                search.report_line(id);
                if reports_fill {
                    search.report_fill(id);
                }
                search.report(id, depth, complete, score);
            }
            if !complete || search.nodes >= soft_limit {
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

    fn report_line(&mut self, id: u8) {
        for (index, chunk) in self.lines[0][..self.line_ends[0]].chunks(4).enumerate() {
            let mut moves = [Move::NONE; 4];
            moves[..chunk.len()].copy_from_slice(chunk);
            self.host.respond(Reply::Line { first: 4 * index as u8, moves }.encode(id));
        }
    }

    fn report_fill(&mut self, id: u8) {
        let response = Reply::Value(self.core.table.filled().into()).encode(id);
        self.host.respond(Response { last: false, ..response });
    }

    fn report(&mut self, id: u8, depth: u8, complete: bool, score: i32) {
        let (selective_depth, score) = (self.deepest as u8, Score(score as i16));
        let report = Report { depth, selective_depth, complete, score, nodes: self.nodes };
        self.host.respond(Reply::Report(report).encode(id));
    }
}
