//! Reads the probes of `cm_chess_probed`.

use cellmate_link::chess::{Move, Planes, Reply, Role, Score, Square};
use cellmate_sim::{chess::BEATS, designs::Chess};

fn planes<const COUNT: usize>(words: &[u32]) -> [u64; COUNT] {
    std::array::from_fn(|index| u64::from(words[2 * index]) | u64::from(words[2 * index + 1]) << 32)
}

fn score(bits: u16) -> Score {
    Score(bits as i16)
}

/// A node's depth and window.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub depth: i8,
    pub alpha: Score,
    pub beta: Score,
}

/// The probes in one clock. Each register keeps its value until its beat comes round again.
#[derive(Clone, Copy, Default)]
pub struct Signals {
    pub clock: usize,
    pub beat_index: usize,
    pub pieces: Planes,
    pub black: bool,
    pub attacks: [u64; 6],
    pub guarded: u64,
    pub in_check: bool,
    pub illegal: bool,
    /// The last child has become the current node.
    pub descended: bool,
    pub remaining: [u64; 6],
    pub bid_tier: u8,
    pub bid_rank: u8,
    pub next_tier: u8,
    pub next_role: Option<Role>,
    pub next_square: Square,
    pub played: Move,
    pub ply: u8,
    pub bounds: Bounds,
    pub evaluation: Score,
    pub score: Score,
    pub nodes: u64,
}

impl Signals {
    pub fn read(core: &Chess, clock: usize) -> Self {
        Self {
            clock,
            beat_index: core.beat_o().trailing_zeros() as usize,
            pieces: Planes(planes(&core.look_planes_o())),
            black: core.look_black_o(),
            attacks: planes(&core.look_attacks_o()),
            guarded: core.look_guarded_o(),
            in_check: core.look_in_check_o(),
            illegal: core.look_illegal_o(),
            descended: core.look_descended_o(),
            remaining: planes(&core.look_remaining_o()),
            bid_tier: core.look_bid_tier_o(),
            bid_rank: Square::from_bits(core.look_bid_square_o()).rank(),
            next_tier: core.look_next_tier_o(),
            next_role: Role::from_code(core.look_next_role_o()),
            next_square: Square::from_bits(core.look_next_square_o()),
            played: Move::from_bits(core.look_played_o()),
            ply: core.look_ply_o(),
            bounds: Bounds {
                depth: core.look_depth_o() as i8,
                alpha: score(core.look_alpha_o()),
                beta: score(core.look_beta_o()),
            },
            evaluation: score(core.look_evaluation_o()),
            score: score(core.look_score_o()),
            nodes: core.look_nodes_o(),
        }
    }

    pub fn beat(&self) -> &'static str {
        BEATS[self.beat_index]
    }
}

/// The frame that the stack's memories hold for a ply, and the move made from it.
pub fn frame(core: &mut Chess, ply: u8) -> (Bounds, Move) {
    core.set_frame_ply_i(ply);
    core.eval();
    let (alpha, beta) = (score(core.frame_alpha_o()), score(core.frame_beta_o()));
    (
        Bounds { depth: core.frame_depth_o() as i8, alpha, beta },
        Move::from_bits(core.frame_move_o()),
    )
}

/// The cells' capture values, gathered as `cm_best_capture` asks for them a bit at a time.
#[derive(Default)]
pub struct Captures {
    pub pieces: Planes,
    /// By square, for the cells that bid.
    pub values: Vec<(Square, i8)>,
    pub winner: Option<Square>,
    has_begun: bool,
}

impl Captures {
    /// Takes a clock of the command `BestCapture`.
    pub fn watch(&mut self, core: &Chess, reply: Option<Reply>) {
        self.pieces = Planes(planes(&core.look_planes_o()));
        if let Some(Reply::Capture { target, .. }) = reply {
            self.winner = Some(target);
        }
        let worth = core.look_value_worth_o() as i8;
        if worth != 0 && !std::mem::replace(&mut self.has_begun, true) {
            let squares = (0..64).map(Square::from_bits);
            let bidders = squares.filter(|square| core.look_bidders_o() & square.plane() != 0);
            let least = -(core.look_value_offset_o() as i8);
            self.values = bidders.map(|square| (square, least)).collect();
        }
        for (square, value) in &mut self.values {
            *value += if core.look_value_bit_o() & square.plane() != 0 { worth } else { 0 };
        }
    }
}
