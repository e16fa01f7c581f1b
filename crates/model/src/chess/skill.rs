//! The levels below full strength, which err as people do.
//!
//! A level searches truly, but not far. It then takes a glance at the root in which it notices only
//! some moves, and plays the best of those, unless that gives away more than its margin. So it
//! always sees a piece that hangs, and every score is a true one.

use cellmate_link::chess::{MAX_SKILL, Move, Score};

use super::board::{Board, KING, PAWN};

/// How a level below full strength plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Level {
    pub depth: u8,
    /// The root moves that it notices, in sixteenths.
    pub noticed: u8,
    /// It gives away less than this many centipawns a move, as far as it can see.
    pub margin: u8,
}

/// Levels 0 to 7. Level 0 draws its move by lot, and promotes only to queens.
pub const LEVELS: [Level; MAX_SKILL as usize] = {
    const fn level(depth: u8, noticed: u8, margin: u8) -> Level {
        Level { depth, noticed, margin }
    }
    [
        level(1, 0, 0),
        level(1, 2, 200),
        level(1, 4, 140),
        level(2, 4, 120),
        level(3, 5, 90),
        level(4, 7, 60),
        level(6, 9, 40),
        level(8, 12, 25),
    ]
};

/// This far ahead of a king with only pawns, a level knows how to finish: it overlooks nothing,
/// and searches to [`FINISHING_DEPTH`].
pub const WINNING_SCORE: i16 = 300;

/// See [`WINNING_SCORE`].
pub const FINISHING_DEPTH: u8 = 14;

/// How a core before link version 3 weakens a level.
#[derive(Clone, Copy, Debug)]
pub struct SkillLevel {
    pub depth: u8,
    /// Evaluations are off by up to 2048 centipawns shifted right by this.
    pub noise_shift: u8,
}

/// Levels 0 to 7 of a core before link version 3. Today's are [`LEVELS`].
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

/// One search's level, and how far it has come.
pub struct Skill {
    /// `None` at full strength.
    level: Option<Level>,
    random: bool,
    seed: u32,
    /// The opponent has only king and pawns.
    unopposed: bool,
    /// During the glance, the best move before it.
    glance: Option<Move>,
}

impl Skill {
    pub fn new(skill: u8, seed: u32, root: &Board) -> Self {
        Self {
            level: LEVELS.get(usize::from(skill)).copied(),
            random: skill == 0,
            seed,
            unopposed: root.theirs & !(root.all(PAWN) | root.all(KING)) == 0,
            glance: None,
        }
    }

    /// A number from -2048 to 2047 that depends on the position and the seed.
    pub fn chance(&self, board: &Board) -> i32 {
        let bits = board.key() as u32 ^ self.seed;
        i32::from((bits as i16).wrapping_mul((bits >> 16) as i16 | 1) >> 4)
    }

    /// Whether each root move scores its chance. The glance then scores just the winner truly.
    #[inline]
    pub fn draws_lots(&self) -> bool {
        self.random && self.glance.is_none()
    }

    pub fn is_glancing(&self) -> bool {
        self.glance.is_some()
    }

    fn finishes(&self, score: i32) -> bool {
        !self.random && self.unopposed && score >= WINNING_SCORE.into()
    }

    /// The deepest iteration, given the score so far.
    pub fn sight(&self, score: i32) -> u8 {
        match self.level {
            None => u8::MAX,
            Some(_) if self.finishes(score) => FINISHING_DEPTH,
            Some(level) => level.depth,
        }
    }

    /// Begins the glance if one is due, and returns the score that a move must beat in it.
    pub fn begin_glance(&mut self, best: Move, score: i32, floor: i32) -> Option<i32> {
        let level = self.level?;
        let errs = !self.finishes(score) && score.abs() < Score::MATE_BOUND.into();
        self.glance = (self.random || errs).then_some(best);
        self.glance.map(|_| if self.random { floor } else { score - i32::from(level.margin) })
    }

    /// Whether the glance passes a root move over.
    pub fn overlooks(&self, played: Move, after: &Board) -> bool {
        match self.glance.zip(self.level) {
            None => false,
            Some((drawn, _)) if self.random => played != drawn,
            Some((_, level)) => (self.chance(after) >> 8) as u8 & 15 >= level.noticed,
        }
    }
}
