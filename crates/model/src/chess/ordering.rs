//! What one search learns about quiet moves: history, killers and counter moves. The searches share
//! none of it, which is what makes them go different ways.

use cellmate_link::chess::{STACK_PLIES, Tunable};

use super::{
    picker::{Classes, Hint},
    registers::Registers,
};

pub struct Ordering {
    /// How often a role's move to a square was good, from -2048 for never to 2047 for always.
    history: [i16; 1024],
    classes: [Classes; 2],
    killers: [[Hint; 2]; STACK_PLIES as usize],
    counters: [Hint; 1024],
}

impl Default for Ordering {
    fn default() -> Self {
        Self {
            history: [0; 1024],
            classes: [[[!0, 0]; 6]; 2],
            killers: [Default::default(); STACK_PLIES as usize],
            counters: [Hint::default(); 1024],
        }
    }
}

fn index(black: bool, hint: Hint) -> usize {
    (usize::from(black) << 9 | usize::from(hint.role) << 6 | usize::from(hint.to)) % 1024
}

impl Ordering {
    pub fn classes(&self, black: bool) -> &Classes {
        &self.classes[usize::from(black)]
    }

    pub fn history(&self, black: bool, hint: Hint) -> i32 {
        self.history[index(black, hint)].into()
    }

    pub fn hints(&self, black: bool, ply: usize, previous: Hint) -> [Hint; 3] {
        let [first, second] = self.killers[ply];
        [first, second, self.counters[index(black, previous)]]
    }

    /// Moves a history, as it was read before the move's search, toward the move's result.
    pub fn learn(&mut self, registers: &Registers, black: bool, hint: Hint, lesson: Lesson) {
        let (target, rate) = match lesson.good {
            true => (2047, registers[Tunable::HistoryBonus]),
            false => (-2048, registers[Tunable::HistoryMalus]),
        };
        let change = (target - lesson.history) * rate * lesson.depth.min(15);
        let history = lesson.history + (change >> 10);
        self.history[index(black, hint)] = history as i16;

        let class = if history >= registers[Tunable::HistoryBest] {
            3
        } else if history >= registers[Tunable::HistoryGood] {
            2
        } else {
            u64::from(history >= -registers[Tunable::HistoryPoor])
        };
        let planes = &mut self.classes[usize::from(black)][usize::from(hint.role - 1)];
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = *plane & !(1 << hint.to) | (class >> bit & 1) << hint.to;
        }
    }

    /// Remembers a quiet move that caused a cut-off.
    pub fn refute(&mut self, black: bool, ply: usize, previous: Hint, refutation: Hint) {
        let refutation = Hint { lowest_first: false, ..refutation };
        let [first, _] = self.killers[ply];
        if first != refutation {
            self.killers[ply] = [refutation, first];
        }
        self.counters[index(black, previous)] = refutation;
    }
}

/// How a quiet move fared.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub history: i32,
    pub depth: i32,
    pub good: bool,
}
