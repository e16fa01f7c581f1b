//! Principal-variation search and quiescence: one kind of node, as in the gateware's sequencer.

use cellmate_link::{
    Host,
    chess::{Knob, Move, Planes, STACK_PLIES, Score, State, Tunable},
};

use super::{
    attacks::{Targets, in_check, king_hangs},
    board::{Board, Ply},
    commands::ChessModel,
    entry::Finding,
    node::{Node, Window},
    ordering::Lesson,
    picker::{Guide, Hint, Pick, Picker, Tier},
    pruning::LateMove,
    singular::Verdict,
    skill::Skill,
};

pub const INFINITY: i32 = 16383;
const MATE: i32 = Score::MATE as i32;
const MATE_BOUND: i32 = Score::MATE_BOUND as i32;
const PLIES: usize = STACK_PLIES as usize;

/// How often the model looks for a waiting request.
const POLL_NODES: u64 = 1024;

/// A node as the search enters it, for comparing the model with the gateware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub planes: Planes,
    pub state: State,
    pub key: u64,
    pub ply: u8,
    pub depth: i8,
    pub alpha: i16,
    pub beta: i16,
}

/// A limit or a waiting request ended the search.
pub struct Stopped;

type Searched<T> = Result<T, Stopped>;

/// A search in progress.
pub struct Search<'a> {
    pub core: &'a mut ChessModel,
    pub host: &'a mut dyn Host,
    /// The request's id, and the flags that ask for more replies.
    pub id: u8,
    pub asks: u8,
    pub skill: Skill,
    pub nodes: u64,
    pub node_limit: u64,
    pub may_stop: bool,
    pub deepest: usize,
    /// Left by a trial for its parent.
    pub verdict: Option<Verdict>,
    /// Row `ply` holds the best line from that ply, up to `line_ends[ply]`.
    pub lines: [[Move; PLIES]; PLIES],
    pub line_ends: [usize; PLIES],
    /// The root's best move and score, when its line has changed since the last report.
    pub news: Option<(Hint, i32)>,
}

impl Search<'_> {
    /// Searches the root. Returns its score, and whether it had a move to search.
    pub fn root(&mut self, board: &Board, mut node: Node) -> Searched<(i32, bool)> {
        self.core.evaluator.refresh(board);
        let score = self.expand(board, &mut node)?;
        Ok((score, node.moves > 0))
    }

    fn enter(&mut self, board: &Board, ply: &Ply, mut node: Node) -> Searched<i32> {
        self.count(board, &node)?;
        self.line_ends[node.ply] = node.ply;
        if self.skill.draws_lots() {
            return Ok(self.skill.chance(board));
        }
        self.core.game.set_key(node.ply, board.key());

        // Draws. A mate on the fiftieth move still counts.
        if board.has_insufficient_material()
            || board.state.halfmove_clock >= 100 && !node.in_check
            || self.core.game.earlier_occurrences(node.ply, board).next().is_some()
        {
            return Ok(0);
        }
        // Mate distance.
        let mate_here = MATE - node.ply as i32;
        if node.alpha >= mate_here {
            return Ok(mate_here);
        } else if node.beta <= -mate_here {
            return Ok(-mate_here);
        }
        // Transposition table.
        let entry;
        (entry, node.slot) = self.core.table.probe(board.long_key(), node.depth, node.slot);
        if let Some(score) = entry.and_then(|entry| node.consult(entry, board)) {
            return Ok(score);
        }
        self.core.evaluator.follow(node.ply, board, ply);
        self.expand(board, &mut node)
    }

    /// Counts a node. This is the only place where a search can stop.
    fn count(&mut self, board: &Board, node: &Node) -> Searched<()> {
        self.nodes += 1;
        self.deepest = self.deepest.max(node.ply);
        if let Some(visits) = &mut self.core.visits {
            visits.push(Visit {
                planes: board.planes(),
                state: board.state,
                key: board.key(),
                ply: node.ply as u8,
                depth: node.depth as i8,
                alpha: node.alpha as i16,
                beta: node.beta as i16,
            });
        }
        let due = self.nodes >= self.node_limit
            || self.nodes.is_multiple_of(POLL_NODES) && self.host.waiting().is_some();
        if due && self.may_stop { Err(Stopped) } else { Ok(()) }
    }

    fn expand(&mut self, board: &Board, node: &mut Node) -> Searched<i32> {
        let correction = self.core.correction.of(&self.core.registers, board);
        node.evaluation = self.core.evaluate(node.ply, board, correction);
        node.improving = node.evaluation > node.earlier[1];
        node.best = -INFINITY;
        if node.ply == PLIES - 1 {
            return Ok(node.evaluation);
        }
        let (core, black) = (&*self.core, board.state.black_to_move);
        let full_depth = node.depth;
        node.depth -= i32::from(node.lacks_hint_at_depth(&core.registers));

        if node.depth <= 0 && !node.in_check {
            // Stand pat.
            if node.evaluation >= node.beta {
                return Ok(node.evaluation);
            }
            node.best = node.evaluation;
        }
        let targets = Targets::new(board, node.in_check);
        node.cornered = targets.cornered && core.registers[Tunable::GuardCorneredKing] != 0;
        if let Some(score) = node.reverse_futility(&core.registers) {
            return Ok(score);
        }
        // Only now is the memory worth waiting for. With its entry the node starts over.
        if node.slot.asks
            && let Some(entry) = core.table.fetch(board.long_key(), full_depth, &mut node.slot)
        {
            node.depth = full_depth;
            let cut_off = node.consult(entry, board);
            node.depth -= i32::from(node.lacks_hint_at_depth(&core.registers));
            if let Some(score) = cut_off.or_else(|| node.reverse_futility(&core.registers)) {
                return Ok(score);
            }
        }
        let guide = Guide {
            table: if full_depth > 0 { node.hint } else { Hint::default() },
            hints: core.ordering.hints(black, node.ply, node.previous),
            early_losing_captures: full_depth > core.registers[Tunable::LosingCaptureDepth],
            queens_only: full_depth <= 0 || self.skill.draws_lots(),
            escapes_first: core.registers[Tunable::EscapesFirst] != 0,
            checks_first: core.registers[Tunable::ChecksFirst] != 0,
            captures_only: full_depth <= 0 && !node.in_check,
        };
        // This also brings back an aspiration window that reaches past infinity.
        node.alpha = node.alpha.max(node.best);
        let mut picker = Picker::new(board, targets, guide, core.ordering.classes(black));

        let (beta, has_moves) = (node.beta, picker.tier() != Tier::Exhausted);
        node.begin_trial(&core.registers);
        if let Some(depth) = node.null_move_depth(&core.registers)
            && board.has_officers()
        {
            let pass = Ply::default();
            let child = node.child(Hint::default(), false, depth, Window::Scout);
            let score = -self.enter(&board.after(&pass), &pass, child)?;
            if score >= node.beta {
                return Ok(if score >= MATE_BOUND { node.beta } else { score });
            }
        }

        while node.best < node.beta
            && !node.prunes(&self.core.registers, picker.tier())
            && let Some(pick) = picker.next(board, self.core.ordering.classes(black))
        {
            self.try_move(board, node, &pick)?;
        }
        if node.trial && has_moves {
            self.verdict = node.end_trial(beta);
            return Ok(node.beta);
        }
        Ok(self.finish(board, node))
    }

    fn considers(&self, root_move: Move, after: &Board) -> bool {
        self.core.allows(root_move) && !self.skill.overlooks(root_move, after)
    }

    fn try_move(&mut self, board: &Board, node: &mut Node, pick: &Pick) -> Searched<()> {
        if node.trial && pick.tier == Tier::Table {
            return Ok(());
        }
        let (after, black) = (board.after(&pick.ply), board.state.black_to_move);
        if king_hangs(&after) || node.ply == 0 && !self.considers(pick.ply.to_move(black), &after) {
            return Ok(());
        }
        if node.ply == 0 {
            self.report_root_move(pick.ply.to_move(black), node.moves + 1);
        }
        let checks = in_check(&after);
        // Check extension, unless the checking piece is simply lost.
        let extends = checks
            && self.core.registers[Knob::SKIP_CHECK_EXTENSION] == 0
            && node.depth > 0
            && pick.tier != Tier::Losing;
        let singular = node.verdict == Some(Verdict::Singular) && pick.tier == Tier::Table;
        let full = node.depth - i32::from(!extends && !singular);

        let mut history = self.core.ordering.history(black, pick.hint);
        let late = LateMove { tier: pick.tier, checks, history };
        let mut depth = node.reduced_depth(&self.core.registers, &late, full);
        let scouts = node.moves > 0 && node.depth > 0;
        let mut window = if scouts { Window::Scout } else { Window::Full };
        let mut verdict = None;
        let score = loop {
            let mut child = node.child(pick.hint, checks, depth, window);
            (child.verdict, child.cut_node) = (verdict, child.cut_node || depth < full);
            let score = -self.enter(&after, &pick.ply, child)?;
            verdict = self.verdict.take();
            if verdict.is_some() {
                // That was only a trial: the same child comes again.
            } else if score > node.alpha && depth < full {
                depth = full;
            } else if score > node.alpha && node.principal && window == Window::Scout {
                window = Window::Full;
            } else {
                break score;
            }
            history = self.core.ordering.history(black, pick.hint);
        };

        node.moves += 1;
        node.best = node.best.max(score);
        if node.depth > 0 && pick.ply.is_quiet() {
            let lesson = Lesson { history, depth: node.depth, good: score > node.alpha };
            self.core.ordering.learn(&self.core.registers, black, pick.hint, lesson);
            if score >= node.beta {
                self.core.ordering.refute(black, node.ply, node.previous, pick.hint);
            }
        }
        if score > node.alpha {
            node.alpha = score;
            node.hint = pick.hint;
            node.raised_alpha = true;
            node.best_is_noisy = !pick.ply.is_quiet();
            if node.principal {
                self.extend_line(node, pick.ply.to_move(black));
            }
        }
        Ok(())
    }

    fn extend_line(&mut self, node: &Node, first: Move) {
        let (ply, end) = (node.ply, self.line_ends[node.ply + 1]);
        let (ours, deeper) = self.lines.split_at_mut(ply + 1);
        ours[ply][ply] = first;
        ours[ply][ply + 1..end].copy_from_slice(&deeper[0][ply + 1..end]);
        self.line_ends[ply] = end;
        if ply == 0 {
            self.news = Some((node.hint, node.best));
        }
    }

    fn finish(&mut self, board: &Board, node: &Node) -> i32 {
        if node.best == -INFINITY {
            return if node.in_check { node.ply as i32 - MATE } else { 0 };
        }
        if node.depth > 0 {
            let finding = Finding {
                score: node.best,
                depth: node.depth,
                hint: node.hint,
                at_least: node.raised_alpha,
                at_most: node.best < node.beta,
            };
            self.core.table.store(node.slot, board.long_key(), node.ply, &finding);
            self.core.correction.learn(board, node);
        }
        node.best
    }
}
