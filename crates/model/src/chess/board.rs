//! The position, always seen from the side to move: each move turns the board over.

use cellmate_link::chess::{Move, Planes, Played, Role, Square, State};

use super::{
    castling::{self, RookFiles, landings},
    keys::{BLACK_KEY, KEY_MASK, MIRROR, Row, long_row_key, row_group_keys},
    planes::{LIGHT_SQUARES, RANK_8, beside, squares},
};

pub const NONE: u8 = 0;
pub const PAWN: u8 = Role::Pawn as u8;
pub const KNIGHT: u8 = Role::Knight as u8;
pub const BISHOP: u8 = Role::Bishop as u8;
pub const ROOK: u8 = Role::Rook as u8;
pub const QUEEN: u8 = Role::Queen as u8;
pub const KING: u8 = Role::King as u8;

/// What each role adds to the game's phase.
const PHASES: [u8; 8] = [0, 0, 1, 1, 2, 4, 0, 0];

/// A move as its player sees the board. The default is the null move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ply {
    pub from: u8,
    pub to: u8,
    pub role: u8,
    pub captured: u8,
    pub promotion: u8,
    pub castles: bool,
    pub en_passant: bool,
}

impl Ply {
    pub fn is_quiet(&self) -> bool {
        self.captured == NONE && self.promotion == NONE
    }

    pub fn to_move(self, black: bool) -> Move {
        let square = |square: u8| Square::from_bits(if black { square ^ 56 } else { square });
        Move::new(square(self.from), square(self.to), Role::from_code(self.promotion))
    }

    pub fn to_played(self, black: bool) -> Played {
        Played {
            played: self.to_move(black),
            role: Role::from_code(self.role).unwrap_or(Role::King),
            captured: Role::from_code(self.captured),
            castles: self.castles,
            en_passant: self.en_passant,
        }
    }
}

/// The rows that a move takes off the board and puts on it, as its player sees them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub removed: [Row; 2],
    pub added: [Row; 2],
}

const fn row(theirs: bool, role: u8, square: u8) -> Row {
    (theirs as Row) << 9 | (role as Row) << 6 | square as Row
}

impl Change {
    pub fn of(ply: &Ply) -> Self {
        let mover = row(false, ply.role, ply.from);
        if ply.castles {
            let (king, rook) = landings(ply.from, ply.to);
            return Self {
                removed: [mover, row(false, ROOK, ply.to)],
                added: [row(false, KING, king), row(false, ROOK, rook)],
            };
        }
        let victim = row(true, ply.captured, if ply.en_passant { ply.to - 8 } else { ply.to });
        let landed = if ply.promotion == NONE { ply.role } else { ply.promotion };
        Self { removed: [mover, victim], added: [row(false, landed, ply.to), 0] }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    /// Both sides' pieces by role. Planes 0 and 7 take the writes for no piece and mean nothing.
    roles: [u64; 8],
    pub ours: u64,
    pub theirs: u64,
    pub state: State,
    pub rook_files: RookFiles,
    pub phase: u8,
    piece_key: u64,
    group_keys: u64,
}

impl Board {
    #[inline]
    pub fn castling_targets(&self, guarded: u64) -> u64 {
        let rook_file = |wing| self.rook_files.file(self.state.black_to_move, wing);
        let king = self.ours & self.all(KING);
        castling::targets(king, self.our_castling(), rook_file, self.empty(), guarded)
    }

    pub fn new(planes: Planes, state: State) -> Self {
        let mut board = Self { state, ..Self::default() };
        for square in 0..64 {
            if let Some((role, black)) = planes.piece(Square::from_bits(square)) {
                let row = row(black, role as u8, square);
                board.toggle(if state.black_to_move { row ^ MIRROR } else { row });
                board.phase += PHASES[role as usize];
            }
        }
        board
    }

    pub fn planes(&self) -> Planes {
        let mut planes = Planes::default();
        for row in self.rows().map(|row| self.as_white_sees(row)) {
            if let Some(role) = Role::from_code((row >> 6 & 7) as u8) {
                planes.put(Square::from_bits(row as u8), role, row >> 9 != 0);
            }
        }
        planes
    }

    /// Every piece, as the mover sees it.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        squares(self.ours | self.theirs)
            .map(|square| row(self.theirs >> square & 1 != 0, self.role_at(square), square))
    }

    #[inline]
    pub fn as_white_sees(&self, row: Row) -> Row {
        if self.state.black_to_move { row ^ MIRROR } else { row }
    }

    /// Both sides' pieces of a role.
    #[inline]
    pub fn all(&self, role: u8) -> u64 {
        self.roles[usize::from(role & 7)]
    }

    #[inline]
    pub fn empty(&self) -> u64 {
        !(self.ours | self.theirs)
    }

    pub fn role_at(&self, square: u8) -> u8 {
        (PAWN..=KING).map(|role| role * (self.all(role) >> square & 1) as u8).sum()
    }

    /// The square that an en passant capture lands on, as a plane.
    pub fn en_passant_target(&self) -> u64 {
        self.state.en_passant_file.map_or(0, |file| 1 << (40 + file))
    }

    /// The mover's castling rights: bit 0 for short, bit 1 for long.
    pub fn our_castling(&self) -> u8 {
        self.state.castling >> if self.state.black_to_move { 2 } else { 0 } & 3
    }

    pub fn key(&self) -> u64 {
        self.long_key() & KEY_MASK
    }

    /// With its extension. Castling and en passant touch only high bits, so they never move an index.
    pub fn long_key(&self) -> u64 {
        let side = if self.state.black_to_move { BLACK_KEY } else { 0 };
        let en_passant = self.state.en_passant_file.map_or(0, |file| 8 | file);
        self.piece_key ^ side ^ u64::from(en_passant << 4 | self.state.castling) << 28
    }

    #[inline]
    pub fn group_key(&self, group: usize) -> u16 {
        (self.group_keys >> (group as u32 * u16::BITS)) as u16
    }

    pub fn has_insufficient_material(&self) -> bool {
        let bishops = self.all(BISHOP);
        let one_colour = bishops & LIGHT_SQUARES == 0 || bishops & !LIGHT_SQUARES == 0;
        self.all(PAWN) | self.all(ROOK) | self.all(QUEEN) == 0
            && (self.phase <= 1 || self.all(KNIGHT) == 0 && one_colour)
    }

    /// Whether a side has the material to mate, given the other's help. A lone knight needs another
    /// piece than a queen to hem the king in, and bishops of one shade need a pawn or a knight.
    pub fn can_mate(&self, black: bool) -> bool {
        let side = if black == self.state.black_to_move { self.ours } else { self.theirs };
        let [pawns, knights, bishops, rooks] = [PAWN, KNIGHT, BISHOP, ROOK].map(|r| self.all(r));
        let both_shades = bishops & LIGHT_SQUARES != 0 && bishops & !LIGHT_SQUARES != 0;
        if side & (pawns | rooks | self.all(QUEEN)) != 0 {
            true
        } else if side & knights != 0 {
            knights.count_ones() > 1 || pawns | bishops | rooks != 0
        } else {
            side & bishops != 0 && (both_shades || pawns | knights != 0)
        }
    }

    /// Whether the mover has more than king and pawns.
    pub fn has_officers(&self) -> bool {
        self.ours & !(self.all(PAWN) | self.all(KING)) != 0
    }

    /// Whether each side has one king and at most 16 pieces, and no pawn is on an end rank.
    pub fn has_sound_material(&self) -> bool {
        let sound =
            |side: u64| (side & self.all(KING)).count_ones() == 1 && side.count_ones() <= 16;
        sound(self.ours) && sound(self.theirs) && self.all(PAWN) & (RANK_8 | 0xff) == 0
    }

    /// Finds the castling rooks among those marked, and drops the castling rights and en passant
    /// file that the pieces do not bear out.
    pub fn settle_rights(&mut self, marks: u64) {
        let rights;
        (self.rook_files, rights) = RookFiles::of(self.planes(), marks);
        self.state.castling &= rights;
        if self.en_passant_target() & self.empty() & (self.all(PAWN) & self.theirs) << 8 == 0 {
            self.state.en_passant_file = None;
        }
    }

    #[inline(always)]
    fn toggle(&mut self, row: Row) {
        let role = row >> 6 & 7;
        let plane = u64::from(role != 0) << (row & 63);
        self.roles[role] ^= plane;
        *(if row >> 9 == 0 { &mut self.ours } else { &mut self.theirs }) ^= plane;
        self.piece_key ^= long_row_key(self.as_white_sees(row));
        self.group_keys ^= row_group_keys(self.as_white_sees(row));
    }

    /// The position after a move, which may leave its player in check.
    #[inline]
    pub fn after(&self, ply: &Ply) -> Self {
        let mut next = *self;
        let Change { removed, added } = Change::of(ply);
        for row in [removed[0], removed[1], added[0], added[1]] {
            next.toggle(row);
        }
        next.phase = self.phase + PHASES[usize::from(ply.promotion & 7)]
            - PHASES[usize::from(ply.captured & 7)];
        next.state = self.state_after(ply);
        next.roles = next.roles.map(u64::swap_bytes);
        (next.ours, next.theirs) = (next.theirs.swap_bytes(), next.ours.swap_bytes());
        next
    }

    fn state_after(&self, ply: &Ply) -> State {
        let moves = ply.role != NONE;
        let (files, black) = (self.rook_files, self.state.black_to_move);
        let ours = match ply.role {
            KING => 3,
            ROOK => files.rights_on(black, ply.from),
            _ => 0,
        };
        let theirs = files.rights_on(!black, ply.to ^ 56);
        let lost = if black { ours << 2 | theirs } else { theirs << 2 | ours };
        let passes_a_pawn = ply.role == PAWN
            && ply.to == ply.from + 16
            && beside(1 << ply.to) & self.all(PAWN) & self.theirs != 0;
        // No repetition is looked for across a null move.
        let reversible = moves && ply.role != PAWN && ply.captured == NONE;
        State {
            black_to_move: !black,
            castling: self.state.castling & !lost,
            en_passant_file: passes_a_pawn.then_some(ply.to & 7),
            halfmove_clock: if reversible { (self.state.halfmove_clock + 1).min(127) } else { 0 },
        }
    }
}

/// The key that `ReadKey` gives for a position whose en passant file is set only when the capture
/// is legal.
pub fn key(planes: Planes, state: State) -> u64 {
    Board::new(planes, state).key()
}
