//! Acts out games as people play them, as a list of timed changes at the sensors.

use fastrand::Rng;
use shakmaty::{Bitboard, Chess, Move, Position, Role, Square, attacks};

/// A time in milliseconds, and what is occupied from then on.
pub type Change = (u64, Bitboard);

/// A game of random moves, which favours the rare kinds.
pub fn random_game(rng: &mut Rng, most_plies: usize) -> Vec<Move> {
    let mut position = Chess::default();
    let play = |_| {
        let m = random_move(rng, &position)?;
        position.play_unchecked(m);
        Some(m)
    };
    (0..most_plies).map_while(play).collect()
}

fn random_move(rng: &mut Rng, position: &Chess) -> Option<Move> {
    let moves = position.legal_moves();
    let rare = moves.iter().find(|m| m.is_castle() || m.is_en_passant()).filter(|_| rng.bool());
    rare.or_else(|| rng.choice(&moves)).copied()
}

/// The changes that play `moves`, with every habit of the hands mixed in.
pub fn act(seed: u64, start: &Chess, moves: &[Move]) -> Vec<Change> {
    let occupied = start.board().occupied();
    let mut actor = Actor { rng: Rng::with_seed(seed), now: 1000, occupied, changes: Vec::new() };
    let mut position = start.clone();
    for &m in moves {
        actor.think(&position);
        if actor.one_in(12) {
            let depth = actor.rng.usize(1..=3);
            actor.try_and_take_back(&position, depth);
        }
        actor.make(&position, m);
        position.play_unchecked(m);
    }
    actor.changes
}

struct Actor {
    rng: Rng,
    now: u64,
    occupied: Bitboard,
    changes: Vec<Change>,
}

impl Actor {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn wait(&mut self, least: u64, most: u64) {
        self.now += self.rng.u64(least..=most);
    }

    fn toggle(&mut self, square: Square) {
        self.occupied.toggle(square);
        self.changes.push((self.now, self.occupied));
    }

    /// Lifts or places, and sometimes the contact bounces.
    fn touch(&mut self, square: Square) {
        self.toggle(square);
        let bounces = if self.one_in(4) { self.rng.u32(1..=2) } else { 0 };
        for _ in 0..2 * bounces {
            self.wait(1, 5);
            self.toggle(square);
        }
    }

    fn touch_all(&mut self, squares: &[Square]) {
        for &square in squares {
            self.wait(170, 600);
            self.touch(square);
        }
    }

    /// The time before a move: none at all, or a while with adjustments and second thoughts.
    fn think(&mut self, position: &Chess) {
        if self.one_in(4) {
            return;
        }
        self.wait(0, 4000);
        while self.one_in(4) {
            let square = self.rng.choice(self.occupied).expect("kings stay on the board");
            let held = position.us().contains(square) && self.one_in(3);
            self.touch_all(&[square]);
            self.wait(60, if held { 5000 } else { 600 });
            self.touch(square);
        }
        if self.one_in(6) {
            let weak = self.rng.choice(self.occupied).expect("kings stay on the board");
            self.wait(60, 300);
            self.toggle(weak);
            self.wait(1, 30);
            self.toggle(weak);
        }
    }

    fn try_and_take_back(&mut self, position: &Chess, depth: usize) {
        let Some(m) = random_move(&mut self.rng, position).filter(|_| depth > 0) else { return };
        self.make(position, m);
        self.wait(0, 2500);
        self.try_and_take_back(&position.clone().play(m).expect("it is legal"), depth - 1);
        let from = m.from().expect("chess has no drops");
        let mut squares = match m {
            Move::Castle { .. } => {
                let [king, king_to, rook, rook_to] = castling_squares(position, m);
                let mut pairs = [[king_to, king], [rook_to, rook]];
                self.rng.shuffle(&mut pairs);
                pairs.concat()
            }
            Move::EnPassant { to, .. } => vec![to, from, passed_pawn(from, to)],
            _ if m.is_capture() => vec![m.to(), from, m.to()],
            _ => vec![m.to(), from],
        };
        if m.is_capture() {
            self.rng.shuffle(&mut squares[1..]);
        }
        self.touch_all(&squares);
        self.wait(0, 1500);
    }

    fn make(&mut self, position: &Chess, m: Move) {
        let (from, to) = (m.from().expect("chess has no drops"), m.to());
        if m.is_castle() {
            return self.castle(castling_squares(position, m));
        }
        let victim =
            m.is_capture().then(|| if m.is_en_passant() { passed_pawn(from, to) } else { to });
        let victim_first = self.rng.bool();
        if victim_first {
            self.touch_all(victim.as_slice());
        }
        let late_victim = victim.filter(|_| !victim_first);
        let Some(role) = m.promotion() else {
            let cleared_last = late_victim.filter(|_| m.is_en_passant() && self.rng.bool());
            self.carry(from, to, late_victim.filter(|_| cleared_last.is_none()));
            return self.touch_all(cleared_last.as_slice());
        };
        let order = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];
        let taps = order.iter().position(|&piece| piece == role).expect("it is one of them");
        let king = position.board().king_of(position.turn()).expect("it has a king");
        let choice = vec![king; 2 * taps];
        let late_victim = late_victim.as_slice();
        match self.rng.u32(..3) {
            0 => self.touch_all(&[&[from], &choice[..], late_victim, &[to]].concat()),
            1 => self.touch_all(&[&[from], late_victim, &choice[..], &[to]].concat()),
            _ => {
                self.touch_all(&[&[from], late_victim, &[to]].concat());
                self.wait(0, 3000);
                self.touch_all(&[&[to], &choice[..], &[to]].concat());
            }
        }
    }

    fn castle(&mut self, [king, king_to, rook, rook_to]: [Square; 4]) {
        match self.rng.u32(..4) {
            0 => self.touch_all(&[king, rook, rook_to, king_to]),
            1 => self.touch_all(&[rook, king, king_to, rook_to]),
            order => {
                let mut pieces = [(king, king_to), (rook, rook_to)];
                pieces.rotate_left(order as usize - 2);
                for (from, to) in pieces {
                    self.carry(from, to, None);
                    self.wait(0, 2500);
                }
            }
        }
    }

    /// Lifts a piece across, or slides it over the squares between. A victim leaves just in time.
    fn carry(&mut self, from: Square, to: Square, victim: Option<Square>) {
        if self.one_in(2) {
            return self.touch_all(&[&[from], victim.as_slice(), &[to]].concat());
        }
        let knight = attacks::knight_attacks(from).contains(to);
        let corners = attacks::king_attacks(from) & attacks::king_attacks(to);
        let between = if knight { corners.isolate_first() } else { attacks::between(from, to) };
        let mut path: Vec<Square> = (between & !self.occupied).into_iter().collect();
        path.sort_by_key(|square| square.distance(from));
        path.push(to);
        let mut at = from;
        self.wait(170, 600);
        for next in path {
            if next == to {
                self.touch_all(victim.as_slice());
                self.wait(victim.map_or(0, |_| 170), 300);
            }
            if at.distance(next) == 1 && self.one_in(3) {
                // A strong magnet closes the next switch before it lets go of this one.
                self.toggle(next);
                self.wait(5, 50);
                self.toggle(at);
            } else {
                self.toggle(at);
                self.wait(10, 90);
                self.toggle(next);
            }
            let hesitates = next != to && self.one_in(12);
            self.wait(15, if hesitates { 1300 } else { 250 });
            at = next;
        }
    }
}

fn passed_pawn(from: Square, to: Square) -> Square {
    Square::from_coords(to.file(), from.rank())
}

fn castling_squares(position: &Chess, m: Move) -> [Square; 4] {
    let (Move::Castle { king, rook }, Some(side)) = (m, m.castling_side()) else {
        panic!("{m} is not castling")
    };
    [king, side.king_to(position.turn()), rook, side.rook_to(position.turn())]
}
