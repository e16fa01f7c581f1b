//! Hands out a position's moves, the most promising first.
//!
//! The arbiter picks a pair: a target square, and the cheapest role that can go there. Each piece
//! of that role then moves in turn. A pair is picked one move ahead, before the move that precedes
//! it is searched, because the gateware overlaps the two.

use super::{
    attack_array::{Targets, aggressors, checking_squares},
    board::{BISHOP, Board, KING, KNIGHT, NONE, PAWN, Ply, QUEEN, ROOK},
    planes::RANK_8,
};

/// The classes of moves, in the order in which they are tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Table,
    /// Promotions too.
    TakesQueen,
    TakesRook,
    TakesMinor,
    TakesPawn,
    /// A killer or a counter move.
    Hinted,
    Check,
    LosingCapture,
    QuietBest,
    QuietGood,
    QuietFair,
    QuietPoor,
    Losing,
    #[default]
    Exhausted,
}

/// A move remembered by role and target alone, so that it needs no test of legality: it is only a
/// priority among the moves that the array offers. Role 0 is no hint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub role: u8,
    pub to: u8,
    /// Of several pieces that can make the move, the one on the lowest square goes first.
    pub lowest_first: bool,
}

/// A side's history classes, 0 to 3, as a low and a high plane for each role.
pub type Classes = [[u64; 2]; 6];

/// What a node knows that bears on the order of its moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guide {
    pub table: Hint,
    /// Two killers and a counter move.
    pub hints: [Hint; 3],
    pub early_losing_captures: bool,
    pub queens_only: bool,
    /// Moves of a threatened role count as the best quiet ones.
    pub escapes_first: bool,
    pub checks_first: bool,
    /// The caller will prune all but the winning captures, so the rest need no order.
    pub captures_only: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Picker {
    remaining: Targets,
    guide: Guide,
    tier: Tier,
    pair: Hint,
    /// The pair's pieces that have still to move; empty before its first move.
    waiting: u64,
    started: bool,
    promotion: usize,
    deferred: Deferred,
}

/// What has become of the one move that may be put off.
#[derive(Clone, Copy, Debug, Default)]
enum Deferred {
    #[default]
    None,
    Waits(Pick),
    /// It comes next, and no other after it.
    Resumed(Pick),
}

/// A move, and how to find it again. The default is the null move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick {
    pub ply: Ply,
    pub tier: Tier,
    pub hint: Hint,
}

const PROMOTIONS: [u8; 4] = [QUEEN, KNIGHT, ROOK, BISHOP];

fn highest(plane: u64) -> u8 {
    plane.ilog2() as u8
}

impl Picker {
    pub fn new(board: &Board, targets: Targets, guide: Guide, classes: &Classes) -> Self {
        let mut picker = Self { remaining: targets, guide, ..Self::default() };
        picker.pick_pair(board, classes);
        picker
    }

    /// The tier of the next move.
    pub fn tier(&self) -> Tier {
        self.tier
    }

    pub fn next(&mut self, board: &Board, classes: &Classes) -> Option<Pick> {
        if self.tier == Tier::Exhausted {
            return None;
        } else if let Deferred::Resumed(pick) = self.deferred {
            self.tier = Tier::Exhausted;
            return Some(pick);
        }
        let Hint { role, to, lowest_first } = self.pair;
        if self.waiting == 0 {
            self.waiting = aggressors(board, role, to);
        }
        let from =
            if lowest_first { self.waiting.trailing_zeros() as u8 } else { highest(self.waiting) };
        let promotes = role == PAWN && to >= 56;
        let en_passant = role == PAWN && board.en_passant_target() >> to & 1 != 0;
        let victim = if board.theirs >> to & 1 != 0 { board.role_at(to) } else { NONE };
        let ply = Ply {
            from,
            to,
            role,
            captured: if en_passant { PAWN } else { victim },
            promotion: if promotes { PROMOTIONS[self.promotion] } else { NONE },
            castles: role == KING && board.ours >> to & 1 != 0,
            en_passant,
        };
        let hint = Hint { lowest_first: lowest_first != self.started, ..self.pair };
        let pick = Pick { ply, tier: self.tier, hint };

        if promotes && !self.guide.queens_only && self.promotion < 3 {
            self.promotion += 1;
            return Some(pick);
        }
        self.promotion = 0;
        self.waiting ^= 1 << from;
        self.started = self.waiting != 0;
        if !self.started {
            self.pick_pair(board, classes);
        }
        Some(pick)
    }

    pub fn has_deferred(&self) -> bool {
        !matches!(self.deferred, Deferred::None)
    }

    pub fn defer(&mut self, pick: Pick) {
        self.deferred = Deferred::Waits(pick);
    }

    /// Gives up the remaining moves for the one that was put off. Returns whether there is one.
    pub fn resume(&mut self) -> bool {
        let Deferred::Waits(pick) = self.deferred else { return false };
        (self.deferred, self.tier) = (Deferred::Resumed(pick), pick.tier);
        true
    }

    fn offers(&self, hint: Hint) -> bool {
        hint.role != NONE && self.remaining.by_role[usize::from(hint.role - 1)] >> hint.to & 1 != 0
    }

    fn pick_pair(&mut self, board: &Board, classes: &Classes) {
        (self.tier, self.pair) = self.arbitrate(board, classes);
        if self.pair.role != NONE {
            self.remaining.by_role[usize::from(self.pair.role - 1)] ^= 1 << self.pair.to;
        }
    }

    fn arbitrate(&self, board: &Board, classes: &Classes) -> (Tier, Hint) {
        if self.offers(self.guide.table) {
            return (Tier::Table, self.guide.table);
        }
        // The highest square wins a tie: it is the farthest forward.
        let cheapest = |tier: Tier, squares: u64, by_role: &[u64; 6]| {
            let to = highest(squares);
            let role = by_role.iter().position(|plane| plane >> to & 1 != 0).unwrap_or(0);
            (tier, Hint { role: role as u8 + 1, to, lowest_first: false })
        };
        let union = |planes: &[u64; 6]| planes.iter().fold(0, |all, plane| all | plane);
        let all = &self.remaining.by_role;
        let safe: [u64; 6] = std::array::from_fn(|role| all[role] & self.remaining.safe[role]);

        let captures = union(&safe) & board.theirs;
        let special = all[0] & (RANK_8 | board.en_passant_target());
        if captures | special != 0 {
            for (tier, squares) in [
                (Tier::TakesQueen, captures & board.all(QUEEN) | special & RANK_8),
                (Tier::TakesRook, captures & board.all(ROOK)),
                (Tier::TakesMinor, captures & (board.all(BISHOP) | board.all(KNIGHT))),
                (Tier::TakesPawn, captures | special),
            ] {
                if squares != 0 {
                    return cheapest(tier, squares, &safe);
                }
            }
        }
        if self.guide.captures_only {
            return (if union(all) == 0 { Tier::Exhausted } else { Tier::Losing }, Hint::default());
        }
        if let Some(&hint) = self.guide.hints.iter().find(|&&hint| self.offers(hint)) {
            return (Tier::Hinted, hint);
        }
        let first_of = |tier: Tier, by_role: &[u64; 6]| {
            let squares = union(by_role);
            (squares != 0).then(|| cheapest(tier, squares, by_role))
        };
        if self.guide.checks_first {
            let checking = checking_squares(board);
            let checks = std::array::from_fn(|role| all[role] & checking[role]);
            if let Some(check) = first_of(Tier::Check, &checks) {
                return check;
            }
        }
        let captures = union(all) & board.theirs;
        if self.guide.early_losing_captures && captures != 0 {
            return cheapest(Tier::LosingCapture, captures, all);
        }
        let in_class = |class: fn(u64, u64) -> u64| -> [u64; 6] {
            std::array::from_fn(|role| safe[role] & class(classes[role][0], classes[role][1]))
        };
        let mut best = in_class(|low, high| low & high);
        for role in
            (0..6).filter(|&role| self.remaining.threatened[role] && self.guide.escapes_first)
        {
            best[role] = safe[role];
        }
        first_of(Tier::QuietBest, &best)
            .or_else(|| first_of(Tier::QuietGood, &in_class(|_, high| high)))
            .or_else(|| first_of(Tier::QuietFair, &in_class(|low, _| low)))
            .or_else(|| first_of(Tier::QuietPoor, &safe))
            .or_else(|| first_of(Tier::Losing, all))
            .unwrap_or_default()
    }
}
