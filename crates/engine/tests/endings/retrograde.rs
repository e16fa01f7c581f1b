//! Best defence for a bare black king, by retrograde analysis.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

/// A placement of White's men is a number with a square in every six bits. For each placement, the
/// sets hold the black king's squares.
pub struct Tablebase {
    /// Entry `n`: with Black to move, White mates in at most `n` more moves.
    lost: Vec<Vec<Bitboard>>,
}

fn square(placement: usize, man: usize) -> Square {
    Square::new((placement >> (6 * man) & 63) as u32)
}

fn around(squares: Bitboard) -> Bitboard {
    let beside = (squares.0 & !Bitboard::from(shakmaty::File::H).0) << 1
        | (squares.0 & !Bitboard::from(shakmaty::File::A).0) >> 1;
    let row = beside | squares.0;
    Bitboard(beside | row << 8 | row >> 8)
}

/// White's men at one placement.
struct Army {
    placement: usize,
    attacked: Bitboard,
    /// Where the black king may stand.
    free: Bitboard,
    /// The placement after each move, and the squares that the move crosses.
    moves: Vec<(usize, Bitboard)>,
}

impl Army {
    fn new(roles: &[Role], placement: usize) -> Option<Self> {
        let occupied: Bitboard = (0..roles.len()).map(|man| square(placement, man)).collect();
        let (mut attacked, mut moves) = (Bitboard::EMPTY, Vec::new());
        for (man, role) in roles.iter().enumerate() {
            let from = square(placement, man);
            let reach = attacks::attacks(from, role.of(Color::White), occupied);
            attacked |= reach;
            let moved = |to: Square| placement ^ (from as usize ^ to as usize) << (6 * man);
            moves.extend(
                (reach & !occupied).into_iter().map(|to| (moved(to), attacks::between(from, to))),
            );
        }
        let free = !occupied & !attacks::king_attacks(square(placement, 0));
        (occupied.count() == roles.len()).then_some(Self { placement, attacked, free, moves })
    }
}

impl Tablebase {
    /// `roles` starts with the king. Only the placements that `wanted` accepts are solved.
    pub fn solve(roles: &[Role], wanted: impl Fn(&[Square]) -> bool) -> Self {
        let count = 1 << (6 * roles.len());
        let squares =
            |placement| Vec::from_iter((0..roles.len()).map(|man| square(placement, man)));
        let armies: Vec<Army> = (0..count)
            .filter(|&placement| wanted(&squares(placement)))
            .filter_map(|placement| Army::new(roles, placement))
            .collect();
        let mut lost: Vec<Vec<Bitboard>> = Vec::new();
        loop {
            let mut now = vec![Bitboard::EMPTY; count];
            for Army { placement, attacked, free, moves } in &armies {
                let won = lost.last().map_or(Bitboard::EMPTY, |before| {
                    let wins = moves.iter().map(|&(next, crossed)| before[next] & !crossed);
                    wins.fold(Bitboard::EMPTY, |all, win| all | win) & *free
                });
                let not_stalemate = *attacked | around(!*attacked);
                now[*placement] = *free & not_stalemate & !around(!*attacked & !won);
            }
            if lost.last() == Some(&now) {
                return Self { lost };
            }
            lost.push(now);
        }
    }

    /// White's moves to mate with Black to move, or `None` for a draw.
    pub fn moves_to_mate(&self, white: &[Square], king: Square) -> Option<usize> {
        let placement = white.iter().rfold(0, |digits, &square| digits << 6 | square as usize);
        self.lost.iter().position(|sets| sets[placement].contains(king))
    }

    pub fn longest_mate(&self) -> usize {
        self.lost.len() - 1
    }
}
