//! The game log, with the step commands' moves on top of it.

use cellmate_link::{
    Refusal,
    chess::{LOG_PLIES, Move, Outcome, Planes, Played, STACK_PLIES, Square, State, Status},
};

use super::{
    attack_array::{Targets, in_check, king_hangs},
    board::{Board, KING, Ply},
    picker::{Classes, Guide, Picker},
};

/// A status needs one more frame above the last step.
const MAX_STEPS: usize = STACK_PLIES as usize - 2;

/// The legal moves with the positions after them, in the order of `MakeNext`.
pub fn legal_moves(board: &Board, classes: &Classes) -> impl Iterator<Item = (Ply, Board)> {
    let mut picker =
        Picker::new(board, Targets::new(board, in_check(board)), Guide::default(), classes);
    std::iter::from_fn(move || picker.next(board, classes))
        .map(|pick| (pick.ply, board.after(&pick.ply)))
        .filter(|(_, after)| !king_hangs(after))
}

/// The legal moves, where their order does not matter.
pub fn any_order(board: &Board) -> impl Iterator<Item = (Ply, Board)> {
    legal_moves(board, &[[0; 2]; 6])
}

struct Frame {
    board: Board,
    /// The move that led here.
    ply: Ply,
    /// How many moves `MakeNext` has made from here.
    made: usize,
}

impl Frame {
    fn new(mut board: Board, ply: Ply) -> Self {
        if board.state.en_passant_file.is_some()
            && !any_order(&board).any(|(ply, _)| ply.en_passant)
        {
            board.state.en_passant_file = None;
        }
        Self { board, ply, made: 0 }
    }

    fn played(&self) -> Played {
        self.ply.to_played(!self.board.state.black_to_move)
    }
}

pub struct Game {
    earlier: Vec<Frame>,
    now: Frame,
    steps: usize,
    /// The keys of the positions so far.
    keys: Vec<u64>,
}

impl Game {
    pub fn start() -> Self {
        Self::from_board(Board::new(Planes::START, State::START))
    }

    pub fn new(planes: Planes, castling_rooks: u64, state: State) -> Result<Self, Refusal> {
        let [low, middle, high, _] = planes.0;
        let mut board = Board::new(planes, state);
        if low & middle & high != 0 || !board.has_sound_material() || king_hangs(&board) {
            return Err(Refusal::BadPosition);
        }
        board.settle_rights(castling_rooks);
        Ok(Self::from_board(board))
    }

    fn from_board(board: Board) -> Self {
        let now = Frame::new(board, Ply::default());
        let keys = vec![now.board.key(); usize::from(LOG_PLIES) + usize::from(STACK_PLIES)];
        Self { earlier: Vec::new(), now, steps: 0, keys }
    }

    pub fn board(&self) -> &Board {
        &self.now.board
    }

    fn plies(&self) -> usize {
        self.earlier.len() - self.steps
    }

    /// Refuses while steps are open, and otherwise makes `MakeNext` start over.
    pub fn claim_root(&mut self) -> Result<(), Refusal> {
        if self.steps > 0 {
            return Err(Refusal::StepsOpen);
        }
        self.now.made = 0;
        Ok(())
    }

    /// The earlier occurrences of the position at the end of a line, whose keys follow the game's.
    pub fn earlier_occurrences(&self, line: &[u64], board: &Board) -> impl Iterator<Item = usize> {
        let (root, key) = (self.earlier.len(), board.key());
        let here = root + line.len();
        let key_at = move |height: usize| {
            if height > root { line[height - root - 1] } else { self.keys[height] }
        };
        (4..here.min(board.state.halfmove_clock.into()) + 1)
            .step_by(2)
            .filter(move |distance| key_at(here - distance) == key)
    }

    fn push(&mut self, (ply, board): (Ply, Board)) -> Played {
        self.earlier.push(std::mem::replace(&mut self.now, Frame::new(board, ply)));
        self.keys[self.earlier.len()] = self.now.board.key();
        self.now.played()
    }

    fn pop(&mut self) -> Result<Played, Refusal> {
        let before = self.earlier.pop().ok_or(Refusal::NothingToUndo)?;
        Ok(std::mem::replace(&mut self.now, before).played())
    }

    fn find(&self, wanted: Move) -> Result<(Ply, Board), Refusal> {
        let black = self.board().state.black_to_move;
        any_order(self.board())
            .find(|(ply, _)| ply.to_move(black) == wanted)
            .ok_or(Refusal::IllegalMove)
    }

    pub fn commit(&mut self, wanted: Move) -> Result<Played, Refusal> {
        self.claim_root()?;
        if self.plies() == usize::from(LOG_PLIES) {
            return Err(Refusal::LogFull);
        }
        Ok(self.push(self.find(wanted)?))
    }

    pub fn take_back(&mut self) -> Result<Played, Refusal> {
        self.claim_root()?;
        self.pop()
    }

    pub fn read_log(&self, ply: u16) -> Result<Played, Refusal> {
        if usize::from(ply) >= self.plies() {
            return Err(Refusal::BadArgument);
        }
        Ok(self.earlier.get(usize::from(ply) + 1).unwrap_or(&self.now).played())
    }

    fn room_for_a_step(&self) -> Result<(), Refusal> {
        if self.steps == MAX_STEPS { Err(Refusal::StackFull) } else { Ok(()) }
    }

    pub fn make(&mut self, wanted: Move) -> Result<Played, Refusal> {
        self.room_for_a_step()?;
        let found = self.find(wanted)?;
        self.steps += 1;
        Ok(self.push(found))
    }

    pub fn make_next(&mut self, classes: &Classes) -> Result<Option<Played>, Refusal> {
        self.room_for_a_step()?;
        let next = legal_moves(self.board(), classes).nth(self.now.made);
        self.now.made = if next.is_some() { self.now.made + 1 } else { 0 };
        self.steps += usize::from(next.is_some());
        Ok(next.map(|next| self.push(next)))
    }

    pub fn unmake(&mut self) -> Result<Played, Refusal> {
        self.steps = self.steps.checked_sub(1).ok_or(Refusal::NothingToUndo)?;
        self.pop()
    }

    pub fn targets(&self, from: Square) -> u64 {
        any_order(self.board())
            .map(|(ply, _)| ply.to_move(self.board().state.black_to_move))
            .filter(|legal| legal.from() == from)
            .fold(0, |targets, legal| targets | legal.to().plane())
    }

    pub fn status(&self) -> Status {
        let board = self.board();
        let (in_check, legal_moves) = (in_check(board), any_order(board).count() as u16);
        let outcome = match legal_moves {
            0 if in_check => Outcome::Checkmate,
            0 => Outcome::Stalemate,
            _ if board.has_insufficient_material() => Outcome::InsufficientMaterial,
            _ if board.state.halfmove_clock >= 100 => Outcome::FiftyMoves,
            _ if self.earlier_occurrences(&[], board).count() >= 2 => Outcome::Repetition,
            _ => Outcome::Ongoing,
        };
        let black_to_move = board.state.black_to_move;
        let king = Square::from_bits((board.ours & board.all(KING)).trailing_zeros() as u8);
        Status {
            outcome,
            in_check,
            black_to_move,
            king: if black_to_move { king.flipped() } else { king },
            legal_moves,
            plies: self.plies() as u16,
            steps: self.steps as u8,
        }
    }
}
