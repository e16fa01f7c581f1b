//! Correction history: how far the evaluation has lately been from what searches found, in positions
//! with the same pawns, the same white officers and the same black ones. Kings count as officers.

use cellmate_link::chess::Knob;

use super::{board::Board, keys::GROUPS, node::Node, registers::Registers};

/// An index has as many bits as the table's, up to these.
const MOST_INDEX_BITS: u8 = 12;

/// An entry runs from -2048 to 2047, and a lesson moves it at most this many 2048ths of the way.
const FASTEST_RATE: i32 = 511;

/// Moves an entry of each table toward a target.
pub struct Lesson {
    indices: [usize; GROUPS],
    target: i32,
    rate: i32,
}

pub struct Correction {
    /// Of a group's key. The side to move stands above them.
    key_bits: u8,
    entries: Vec<[i16; GROUPS]>,
}

impl Correction {
    pub fn new(table_bits: u8) -> Self {
        let key_bits = table_bits.clamp(1, MOST_INDEX_BITS) - 1;
        Self { key_bits, entries: vec![[0; GROUPS]; 2 << key_bits] }
    }

    pub fn clear(&mut self) {
        self.entries.fill([0; GROUPS]);
    }

    #[inline]
    fn index(&self, board: &Board, group: usize) -> usize {
        let key = usize::from(board.group_key(group)) & ((1 << self.key_bits) - 1);
        usize::from(board.state.black_to_move) << self.key_bits | key
    }

    /// Centipawns to add for the side to move.
    #[inline]
    pub fn of(&self, registers: &Registers, board: &Board) -> i32 {
        let entry = |group: usize| i32::from(self.entries[self.index(board, group)][group]);
        ((0..GROUPS).map(entry).sum::<i32>() * registers[Knob::CORRECTION_LIMIT]) >> 11
    }

    /// What a node that was searched in full teaches, if anything.
    pub fn lesson(&self, board: &Board, node: &Node) -> Option<Lesson> {
        let error = node.best - node.evaluation;
        // A bound teaches only if the evaluation lies on its wrong side.
        let (target, is_sure) =
            if error >= 0 { (2047, node.raised_alpha) } else { (-2048, node.best < node.beta) };
        // The root may have barred moves.
        (is_sure && !node.in_check && !node.best_is_noisy && node.ply != 0).then(|| Lesson {
            indices: std::array::from_fn(|group| self.index(board, group)),
            target,
            rate: (error.abs() * node.depth).min(FASTEST_RATE),
        })
    }

    pub fn learn(&mut self, lesson: &Lesson) {
        for (group, index) in lesson.indices.into_iter().enumerate() {
            let entry = &mut self.entries[index][group];
            *entry += (((lesson.target - i32::from(*entry)) * lesson.rate) >> 11) as i16;
        }
    }
}

#[cfg(test)]
mod tests {
    use cellmate_link::chess::{Build, Planes, State};

    use super::{
        super::board::{KNIGHT, PAWN, Ply},
        *,
    };

    /// It found exactly 100, where the evaluation said 0.
    fn exact() -> Node {
        Node { ply: 1, depth: 2, best: 100, beta: 101, raised_alpha: true, ..Node::default() }
    }

    fn start() -> Board {
        Board::new(Planes::START, State::START)
    }

    /// What a position gets after these lessons in the start position.
    fn taught(lessons: &[Node], board: &Board) -> i32 {
        let mut correction = Correction::new(13);
        for node in lessons {
            if let Some(lesson) = correction.lesson(&start(), node) {
                correction.learn(&lesson);
            }
        }
        let mut registers = Registers::new(Build::ENGINE);
        registers.write(Knob::CORRECTION_LIMIT.address(), 100).unwrap();
        correction.of(&registers, board)
    }

    #[test]
    fn a_lesson_reaches_the_positions_that_share_a_group() {
        // Each entry goes 200/2048 of the way to the limit of 100.
        assert_eq!(taught(&[exact()], &start()), 29);
        let (pass, knight) =
            (Ply::default(), Ply { from: 6, to: 21, role: KNIGHT, ..Ply::default() });
        let pawn = Ply { from: 12, to: 20, role: PAWN, ..Ply::default() };
        assert_eq!(taught(&[exact()], &start().after(&knight).after(&pass)), 19);
        assert_eq!(taught(&[exact()], &start().after(&knight).after(&pawn)), 9);
        assert_eq!(taught(&[exact()], &start().after(&pass)), 0);
    }

    #[test]
    fn lessons_stop_at_the_limit() {
        for (best, most) in [(16_000, 299), (-16_000, -300)] {
            let mate = Node { best, beta: 16_001, depth: 60, ..exact() };
            assert_eq!(taught(&[mate; 100], &start()), most);
        }
    }

    #[test]
    fn loose_bounds_and_tactics_teach_nothing() {
        let silent = [
            Node { raised_alpha: false, ..exact() },
            Node { best: -100, beta: -100, ..exact() },
            Node { in_check: true, ..exact() },
            Node { best_is_noisy: true, ..exact() },
            Node { ply: 0, ..exact() },
        ];
        silent.iter().for_each(|node| assert_eq!(taught(&[*node], &start()), 0, "{node:?}"));
    }
}
