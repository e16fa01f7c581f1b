//! One search of the ring, a lap at a time.
//!
//! A lap enters a child of the current node. If that returns at once, the node weighs its score. If
//! the node has then ended, it finishes, and its own parent weighs that. What a lap writes to the
//! shared tables lands a lap later, just before the search's next.

use std::mem::take;

use cellmate_link::chess::Tunable;

use super::{
    attack_array::{Targets, in_check, king_hangs},
    board::Board,
    clock::Stopped,
    correction,
    deepening::{Deepening, MAIN},
    evaluator::Evaluator,
    node::{Attempt, INFINITY, MATE_BOUND, Node, PLIES, Return, Root, Weight},
    ordering::{Lesson, Ordering},
    picker::{Guide, Hint, Pick, Picker, Tier},
    shared::{Shared, Visit},
    table::entry::Finding,
    table::{Answer, Store},
};

/// What a search does in its next lap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    /// Enter the root, in a new window.
    Root,
    Move,
    Pass,
    /// The last move once more.
    Again,
    /// Nothing, while the memory looks up the last move's child.
    Wait,
    /// That child once more, with the memory's answer.
    Fetch,
    Finish,
}

/// A search's state at one ply.
#[derive(Clone, Copy, Default)]
struct Frame {
    board: Board,
    node: Node,
    picker: Picker,
    /// The current move.
    pick: Pick,
}

/// What comes of entering a node.
enum Entered {
    Returns(i32),
    Waits,
    Expands(Task),
}

pub struct Search {
    number: usize,
    frames: Box<[Frame; PLIES]>,
    /// The keys of the current line, close together for the scan.
    keys: [u64; PLIES],
    ply: usize,
    task: Task,
    /// When a node has finished, the gateware guesses whether its parent rests or makes its next move.
    /// A wrong guess costs a lap.
    rests: bool,
    idles: bool,
    /// The gateware keeps the neurons of the last few plies only, from this one on. A lap that rests
    /// restores one more, and a lap that finds its own ply gone must do so.
    floor: usize,
    answer: Answer,
    /// The last lap's writes to the shared tables.
    posted: Option<(Store, Option<correction::Lesson>)>,
    pub evaluator: Evaluator,
    pub ordering: Ordering,
}

/// The plies of neurons that the gateware keeps for a search: four searches share fifteen rows.
fn kept_plies(number: usize) -> usize {
    if number == 3 { 3 } else { 4 }
}

impl Search {
    pub fn new(number: usize, width: usize) -> Self {
        Self {
            number,
            frames: Box::new([Frame::default(); PLIES]),
            keys: [0; PLIES],
            ply: 0,
            task: Task::Root,
            rests: false,
            idles: false,
            floor: 0,
            answer: Answer::default(),
            posted: None,
            evaluator: Evaluator::new(width),
            ordering: Ordering::default(),
        }
    }

    pub fn start(&mut self, shared: &Shared) {
        let board = *shared.game.board();
        self.frames[0] = Frame { board, ..Frame::default() };
        (self.ply, self.task, self.floor) = (0, Task::Root, 0);
        (self.rests, self.idles) = (false, false);
        self.evaluator.refresh(&shared.weights, &board);
    }

    pub fn step(&mut self, shared: &mut Shared, deepening: &mut Deepening) -> Result<(), Stopped> {
        self.land(shared);
        shared.deferral.withdraw(self.number, self.ply);
        let rests = take(&mut self.rests) || self.task == Task::Wait;
        let restores = self.floor > self.ply
            || rests && self.floor > 0 && self.ply + 1 - self.floor < kept_plies(self.number);
        self.floor -= usize::from(restores);
        let idles = take(&mut self.idles) || rests || restores;
        if idles && !matches!(self.task, Task::Wait | Task::Finish) {
            return Ok(());
        }
        match self.task {
            Task::Root => {
                let root = deepening.deepen(self.number, &self.frames[0].node, shared)?;
                self.enter_root(root, shared, deepening);
            }
            Task::Move | Task::Pass | Task::Again | Task::Fetch => self.make(shared, deepening)?,
            Task::Wait => {
                self.answer = shared.table.fetch(self.frames[self.ply + 1].board.long_key());
                self.task = Task::Fetch;
            }
            Task::Finish => {}
        }
        if self.task == Task::Finish {
            self.finish(shared, deepening);
        }
        Ok(())
    }

    /// It has finished its root, and has no lap to idle through first.
    pub fn deepens_next(&self) -> bool {
        self.task == Task::Root && self.floor == 0 && !self.rests && !self.idles
    }

    /// Carries out the last lap's writes.
    #[inline]
    pub fn land(&mut self, shared: &mut Shared) {
        if let Some((store, lesson)) = self.posted.take() {
            shared.table.store(&store);
            lesson.iter().for_each(|lesson| shared.correction.learn(lesson));
        }
    }

    fn enter_root(&mut self, root: Root, shared: &Shared, deepening: &Deepening) {
        let frame = &mut self.frames[0];
        frame.node = Node::root(&frame.board, root);
        self.keys[0] = frame.board.key();
        self.task = match self.decide(0, shared, deepening) {
            Entered::Expands(task) => task,
            Entered::Returns(_) | Entered::Waits => Task::Finish,
        };
    }

    /// Makes the current node's move, and enters the child.
    fn make(&mut self, shared: &mut Shared, deepening: &mut Deepening) -> Result<(), Stopped> {
        let (ply, task) = (self.ply, self.task);
        let [parent, child, ..] = &mut self.frames[ply..] else {
            unreachable!("the last ply returns")
        };
        let Frame { board, node, picker, pick } = parent;
        let black = board.state.black_to_move;
        self.floor = self.floor.max((ply + 2).saturating_sub(kept_plies(self.number)));
        let prunes = task == Task::Move
            && !picker.has_deferred()
            && node.prunes(&shared.registers, picker.tier());
        if task == Task::Pass {
            *pick = Pick::default();
        } else if task == Task::Move {
            // Quiescence has no order among the moves that it prunes.
            let next = (!prunes || node.depth > 0)
                .then(|| picker.next(board, self.ordering.classes(black)));
            *pick = next.flatten().unwrap_or_default();
        }
        child.board = board.after(&pick.ply);
        let may_defer = shared.deferral.show(self.number, node, child.board.key());
        if prunes {
            self.task = Task::Finish;
            return Ok(());
        }

        if task == Task::Move {
            let played = || pick.ply.to_move(black);
            // A trial leaves the table's move out.
            let forbidden = king_hangs(&child.board)
                || node.trial && pick.tier == Tier::Table
                || ply == 0
                    && (!shared.allows(played())
                        || deepening.skill.overlooks(played(), &child.board));
            let defers = may_defer && !forbidden && !picker.has_deferred();
            if defers {
                picker.defer(*pick);
            }
            let last = picker.tier() == Tier::Exhausted
                || node.skips(&shared.registers, node.moves + 1, picker.tier());
            node.attempt.last = last && !picker.resume();
            if forbidden || defers {
                if picker.tier() == Tier::Exhausted {
                    self.task = Task::Finish;
                }
                return Ok(());
            } else if ply == 0 && self.number == MAIN {
                deepening.report_root_move(played(), node.moves + 1);
            }
        }

        let pick = *pick;
        let checks = in_check(&child.board);
        let history = self.ordering.history(black, pick.hint);
        parent.node.attempt = plan(parent, task, checks, history, shared);
        child.node = parent.node.child(pick.hint, checks);
        if task != Task::Fetch {
            if let Some(visits) = &mut shared.visits {
                visits.push(visit(child));
            }
            deepening.count(ply + 1)?;
        }

        self.task = match self.probe(ply + 1, shared, deepening) {
            Entered::Waits => Task::Wait,
            Entered::Expands(task) => {
                self.ply += 1;
                task
            }
            Entered::Returns(score) => {
                let returned = Return { score: -score, verdict: None, line_end: ply + 1 };
                self.leave(returned, shared, deepening)
            }
        };
        Ok(())
    }

    fn probe(&mut self, ply: usize, shared: &Shared, deepening: &Deepening) -> Entered {
        let Frame { board, node, .. } = &mut self.frames[ply];
        if deepening.skill.draws_lots() {
            return Entered::Returns(deepening.skill.chance(board));
        }
        self.keys[ply] = board.key();
        let repeated =
            || shared.game.earlier_occurrences(&self.keys[1..=ply], board).next().is_some();
        if let Some(score) = node.settled_by_rule(board, repeated) {
            return Entered::Returns(score);
        }
        let answer = (self.task == Task::Fetch).then_some(self.answer);
        let entry;
        (entry, node.slot) = shared.table.probe(board.long_key(), node.depth, node.slot, answer);
        if let Some(score) = entry.and_then(|entry| node.consult(entry, board)) {
            return Entered::Returns(score);
        }
        let (played, board) = (&self.frames[ply - 1].pick.ply, &self.frames[ply].board);
        self.evaluator.follow(&shared.weights, ply, board, played);
        self.decide(ply, shared, deepening)
    }

    fn decide(&mut self, ply: usize, shared: &Shared, deepening: &Deepening) -> Entered {
        let Frame { board, node, picker, .. } = &mut self.frames[ply];
        let (registers, black) = (&shared.registers, board.state.black_to_move);
        let correction = shared.correction.of(registers, board);
        node.evaluation = self.evaluator.evaluate(
            &shared.weights,
            ply,
            board,
            registers[Tunable::Tempo] + correction,
        );
        node.improving = node.evaluation > node.earlier[1];
        node.best = -INFINITY;
        if ply == PLIES - 1 {
            return Entered::Returns(node.evaluation);
        }
        let full_depth = node.depth;
        node.depth -= i32::from(node.lacks_hint_at_depth(registers));

        if node.depth <= 0 && !node.in_check {
            // Stand pat.
            if node.evaluation >= node.beta {
                return Entered::Returns(node.evaluation);
            }
            node.best = node.evaluation;
        }
        let targets = Targets::new(board, node.in_check);
        node.cornered = targets.cornered && registers[Tunable::GuardCorneredKing] != 0;
        if let Some(score) = node.reverse_futility(registers) {
            return Entered::Returns(score);
        } else if node.slot.asks {
            // Only now is the memory worth waiting for.
            return Entered::Waits;
        }
        let guide = Guide {
            table: if full_depth > 0 { node.hint } else { Hint::default() },
            hints: self.ordering.hints(black, ply, node.previous),
            early_losing_captures: full_depth > registers[Tunable::LosingCaptureDepth],
            queens_only: full_depth <= 0 || deepening.skill.draws_lots(),
            escapes_first: registers[Tunable::EscapesFirst] != 0,
            checks_first: registers[Tunable::ChecksFirst] != 0,
            captures_only: full_depth <= 0 && !node.in_check,
        };
        // This also brings back an aspiration window that reaches past infinity.
        node.alpha = node.alpha.max(node.best);
        *picker = Picker::new(board, targets, guide, self.ordering.classes(black));

        let begins_trial = node.deserves_trial(registers);
        if !begins_trial && node.passes(registers) && board.has_officers() {
            return Entered::Expands(Task::Pass);
        } else if picker.tier() == Tier::Exhausted || node.prunes(registers, picker.tier()) {
            return Entered::Returns(node.final_score());
        } else if begins_trial {
            node.begin_trial(registers);
        }
        Entered::Expands(Task::Move)
    }

    /// The current node weighs what its child returned. A lap does so at most twice.
    #[inline(always)]
    fn leave(&mut self, returned: Return, shared: &Shared, deepening: &mut Deepening) -> Task {
        let Frame { board, node, picker, pick } = &mut self.frames[self.ply];
        let (black, quiet) = (board.state.black_to_move, pick.ply.is_quiet());
        let weight = node.weigh(returned, pick.hint, quiet);
        if weight == Weight::Retries {
            return Task::Again;
        }
        let (good, cuts_off) = (weight == Weight::RaisesAlpha, node.best >= node.beta);
        if weight != Weight::Passed && quiet && node.depth > 0 {
            let lesson = Lesson { history: node.attempt.history, depth: node.depth, good };
            self.ordering.learn(&shared.registers, black, pick.hint, lesson);
            if cuts_off {
                self.ordering.refute(black, self.ply, node.previous, pick.hint);
            }
        }
        if good && node.principal && self.number == MAIN {
            deepening.extend_line(node, pick.ply.to_move(black));
        }
        // A node that may still be mated prunes nothing.
        let prunes = weight != Weight::Passed && node.attempt.last && node.best > -MATE_BOUND;
        if cuts_off || picker.tier() == Tier::Exhausted || prunes {
            Task::Finish
        } else {
            Task::Move
        }
    }

    fn finish(&mut self, shared: &Shared, deepening: &mut Deepening) {
        let Frame { board, node, .. } = &self.frames[self.ply];
        if node.was_searched() {
            let finding = Finding {
                score: node.best,
                depth: node.depth,
                hint: node.hint,
                at_least: node.raised_alpha,
                at_most: node.best < node.beta,
            };
            let store = shared.table.prepare(node.slot, board.long_key(), node.ply, &finding);
            self.posted = Some((store, shared.correction.lesson(board, node)));
        }
        if self.ply == 0 {
            self.task = Task::Root;
            return;
        }
        let returned = Return {
            score: -node.final_score(),
            verdict: node.end_trial(),
            line_end: node.line_end,
        };
        let failed_low = node.best < node.beta;
        self.ply -= 1;
        let parent = &self.frames[self.ply].node;
        self.rests = parent.attempt.last || !parent.principal && failed_low;
        self.task = self.leave(returned, shared, deepening);
        self.idles = self.task == Task::Again;
    }
}

/// How a node's current move is searched in this lap.
#[inline]
fn plan(frame: &Frame, task: Task, checks: bool, history: i32, shared: &Shared) -> Attempt {
    let (registers, node, tier, next) =
        (&shared.registers, &frame.node, frame.pick.tier, frame.picker.tier());
    let full = node.full_depth(registers, tier, checks);
    match task {
        Task::Pass => {
            let (depth, last) = (node.pass_depth(registers), next == Tier::Exhausted);
            Attempt { depth, passed: true, scouted: true, last, ..Attempt::default() }
        }
        Task::Move => {
            let reduction = node.reduction(registers, tier, checks, history);
            let depth = if reduction > 0 { (full - reduction).max(1) } else { full };
            let scouted = node.moves > 0 && node.depth > 0;
            let last = node.attempt.last;
            Attempt { history, depth, reduced: reduction > 0, scouted, last, ..Attempt::default() }
        }
        _ if node.attempt.reduced || node.attempt.passed => Attempt { history, ..node.attempt },
        _ => Attempt { history, depth: full, ..node.attempt },
    }
}

fn visit(Frame { board, node, .. }: &Frame) -> Visit {
    Visit {
        planes: board.planes(),
        state: board.state,
        key: board.key(),
        ply: node.ply as u8,
        depth: node.depth as i8,
        alpha: node.alpha as i16,
        beta: node.beta as i16,
    }
}
