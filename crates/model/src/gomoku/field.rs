//! The board, with every empty cell's patterns, weights and threats kept current.

use std::{mem::replace, sync::LazyLock};

use cellmate_link::gomoku::{Cell, Direction, Rule};

use super::{
    Parameters, Shape, Threat, Weight,
    network::{COUNTED, FEATURES, Network},
    patterns::classify,
    table::stone_key,
};

const MAX_SIZE: usize = 20;
const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;

/// A side's sums lie side by side in one word, with so many bits each.
const SUM_BITS: usize = 21;

/// A rank is a priority above this many bits that put earlier cells first.
const INDEX_BITS: u32 = 9;
const INDEX_MASK: i16 = (1 << INDEX_BITS) - 1;
const LAST_INDEX: i16 = MAX_CELLS as i16;

/// Set in the marks of every cell that has a pattern.
const CANDIDATE: u16 = 1 << 7;

/// Which cells a pick considers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Any,
    /// The mover's fours, and the cells that may stop the other side's open three.
    Defence,
    PromisingFour,
    /// The cell where the other side would make five.
    Block,
}

/// A cell's place in the order of picking: a higher rank comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(i16);

impl Rank {
    /// Above every cell's.
    pub const START: Self = Self(i16::MAX);

    fn new(priority: u8, index: usize) -> Self {
        Self(i16::from(priority) << INDEX_BITS | (LAST_INDEX - index as i16))
    }

    pub fn priority(self) -> i16 {
        self.0 >> INDEX_BITS
    }

    pub fn index(self) -> usize {
        (LAST_INDEX - (self.0 & INDEX_MASK)) as usize
    }
}

#[derive(Clone, Copy, Default)]
struct Line {
    stones: [u32; 2],
    on_board: u32,
    planes: [u64; 4],
}

/// What one side's empty cells add up to, or what one of them adds.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// The vectors' sums, each raised by half its range so that none borrows from the next.
    sums: u64,
    /// Ten bits for each [`Threat`].
    threats: u64,
}

impl Totals {
    fn new(vector: [i32; FEATURES], threats: u8) -> Self {
        let beside = |word: i64, &number: &i32| (word << SUM_BITS) + i64::from(number);
        let counts = (0..Threat::ALL.len()).map(|bit| u64::from(threats >> bit & 1) << (10 * bit));
        Self { sums: vector.iter().rfold(0, beside) as u64, threats: counts.sum() }
    }
}

/// One side's patterns in a cell, a nibble for each direction, and the code of their shape.
#[derive(Clone, Copy, Default)]
struct Stake {
    patterns: u16,
    shape: u16,
}

/// What a stone replaced. The gateware classifies the lines again instead, to the same effect.
struct Placed {
    index: usize,
    lines: [Line; 4],
    totals: [Totals; 2],
    key: u32,
    changes: usize,
}

/// A cell before one of its patterns changed.
struct Change {
    index: usize,
    stakes: [Stake; 2],
    ranks: [i16; 2],
    marks: u16,
}

static SHAPES: LazyLock<[Shape; 1 << 16]> =
    LazyLock::new(|| std::array::from_fn(|nibbles| Shape::of(nibbles as u16)));

/// Colours are 0 for Black and 1 for White, and a cell's index is `row * size + column`.
pub struct Field {
    size: usize,
    rule: Rule,
    shapes: &'static [Shape; 1 << 16],
    weights: Box<[(Weight, Totals); Shape::CODES]>,
    /// For each cell and direction, the line through the cell and the cell's place on it.
    crossings: Vec<[(usize, usize); 4]>,
    lines: [[Line; 2 * MAX_SIZE]; 4],
    stakes: [[Stake; 2]; MAX_CELLS],
    /// For each side to move.
    ranks: [[i16; MAX_CELLS]; 2],
    /// Black's threat bits, and White's a byte higher.
    marks: [u16; MAX_CELLS],
    totals: [Totals; 2],
    key: u32,
    placed: Vec<Placed>,
    changes: Vec<Change>,
}

impl Field {
    /// An empty board.
    ///
    /// # Panics
    /// If the size is above 20.
    pub fn new(size: u8, rule: Rule, parameters: &Parameters) -> Self {
        assert!(usize::from(size) <= MAX_SIZE, "the model's board is 20x20 at most");
        let cross = |cell: Cell| {
            let [row, column, size] = [cell.row(), cell.column(), size].map(usize::from);
            [(row, column), (column, row), (row + size - column, column), (row + column, column)]
        };
        let crossings: Vec<_> = Cell::all(size).map(cross).collect();
        let mut lines = [[Line::default(); 2 * MAX_SIZE]; 4];
        for (way, &(line, place)) in crossings.iter().flat_map(|ways| ways.iter().enumerate()) {
            lines[way][line].on_board |= 1 << place;
        }
        let weigh = |code: usize| {
            let shape = Shape(code as u16);
            let weight = Weight::of(shape, parameters);
            (weight, Totals::new(shape.vector(parameters).map(i32::from), weight.threats))
        };
        Self {
            size: size.into(),
            rule,
            shapes: &SHAPES,
            weights: Box::new(std::array::from_fn(weigh)),
            crossings,
            lines,
            stakes: [Default::default(); MAX_CELLS],
            ranks: [[0; MAX_CELLS]; 2],
            marks: [0; MAX_CELLS],
            totals: [Totals::new([1 << (SUM_BITS - 1); FEATURES], 0); 2],
            key: 0,
            placed: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub fn size(&self) -> u8 {
        self.size as u8
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn cells(&self) -> usize {
        self.size * self.size
    }

    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row()) * self.size + usize::from(cell.column())
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.size) as u8, (index / self.size) as u8)
    }

    /// A colour's stones in a row.
    pub fn row(&self, row: u8, colour: usize) -> u32 {
        self.lines[0][usize::from(row)].stones[colour]
    }

    /// The colour of the stone on a cell of the board.
    pub fn stone(&self, cell: Cell) -> Option<usize> {
        (0..2).find(|&colour| self.row(cell.row(), colour) >> cell.column() & 1 != 0)
    }

    /// The stones of a colour that follow a cell in a direction (`sign` 1) or against it (-1), and
    /// whether an empty cell ends them.
    pub fn run(&self, cell: Cell, direction: Direction, sign: i64, colour: usize) -> (u8, bool) {
        let mut length = 0;
        loop {
            let next = cell.step(direction, sign * (i64::from(length) + 1), self.size());
            match next.map(|next| self.stone(next)) {
                Some(Some(found)) if found == colour => length += 1,
                end => return (length, end == Some(None)),
            }
        }
    }

    /// Whether a run of this many stones wins.
    pub fn wins(&self, length: u8) -> bool {
        length == 5 || length > 5 && self.rule == Rule::Freestyle
    }

    pub fn shape(&self, index: usize, colour: usize) -> Shape {
        Shape(self.stakes[index][colour].shape)
    }

    /// The number of cells where a colour has this threat.
    pub fn count(&self, colour: usize, threat: Threat) -> usize {
        (self.totals[colour].threats >> (10 * threat as u32)) as usize & 1023
    }

    pub(super) fn key(&self) -> u32 {
        self.key
    }

    /// Places a stone on an empty cell.
    pub fn place(&mut self, index: usize, colour: usize) {
        let crossings = self.crossings[index];
        let before = std::array::from_fn(|way| self.lines[way][crossings[way].0]);
        let (totals, key, changes) = (self.totals, self.key, self.changes.len());
        self.placed.push(Placed { index, lines: before, totals, key, changes });
        self.key ^= stone_key(index, colour);

        // All eight classifications in one loop, which the compiler turns into vector code.
        let (mut own, mut empty, mut planes) = ([0; 8], [0; 8], [[0; 8]; 4]);
        for (way, (line, place)) in crossings.into_iter().enumerate() {
            let line = &mut self.lines[way][line];
            line.stones[colour] |= 1 << place;
            own[2 * way..][..2].copy_from_slice(&line.stones);
            empty[2 * way..][..2].fill(line.on_board & !(line.stones[0] | line.stones[1]));
        }
        for at in 0..8 {
            [planes[0][at], planes[1][at], planes[2][at], planes[3][at]] =
                classify(own[at], empty[at], self.rule);
        }

        // Places count along the columns, so the antidiagonal's go down the rows.
        let size = self.size as isize;
        for (way, stride) in [1, size, size + 1, 1 - size].into_iter().enumerate() {
            let (line, place) = crossings[way];
            // Both colours side by side: Black in the low half, White in the high.
            let now =
                planes.map(|plane| u64::from(plane[2 * way]) | u64::from(plane[2 * way + 1]) << 32);
            self.lines[way][line].planes = now;
            let changed = (0..4).fold(0, |all, bit| all | now[bit] ^ before[way].planes[bit]);
            let mut changed = (changed | changed >> 32) as u32;
            while changed != 0 {
                let at = changed.trailing_zeros();
                changed &= changed - 1;
                let both = (0..4).fold(0, |all, bit| all | (now[bit] >> at & 0x1_0000_0001) << bit);
                let cell = index.wrapping_add_signed((at as isize - place as isize) * stride);
                self.set_patterns(cell, way, [both as u16, (both >> 32) as u16]);
            }
        }
    }

    /// Removes the last stone placed, if any.
    pub fn remove_last(&mut self) {
        let Some(Placed { index, lines, totals, key, changes }) = self.placed.pop() else { return };
        (self.totals, self.key) = (totals, key);
        for (way, line) in lines.into_iter().enumerate() {
            self.lines[way][self.crossings[index][way].0] = line;
        }
        for Change { index, stakes, ranks, marks } in self.changes.drain(changes..).rev() {
            self.stakes[index] = stakes;
            [self.ranks[0][index], self.ranks[1][index]] = ranks;
            self.marks[index] = marks;
        }
    }

    pub fn evaluate(&self, mover: usize, parameters: &Parameters) -> i16 {
        self.evaluate_with(mover, &Network::of(parameters), 0)
    }

    pub(super) fn evaluate_with(&self, mover: usize, network: &Network, noise: i32) -> i16 {
        let sum = |colour: usize, at: usize| {
            let raised = self.totals[colour].sums >> (SUM_BITS * at) & ((1 << SUM_BITS) - 1);
            raised as i32 - (1 << (SUM_BITS - 1))
        };
        let sums = [mover, mover ^ 1].map(|colour| std::array::from_fn(|at| sum(colour, at)));
        network.evaluate(sums, self.counted(mover), noise)
    }

    /// The number of cells with each of [`COUNTED`].
    pub fn counted(&self, mover: usize) -> [usize; COUNTED.len()] {
        COUNTED.map(|(own, threat)| self.count(mover ^ usize::from(!own), threat))
    }

    /// The arbiter: the best cell that passes the filter and ranks below `last`. The hint, if it
    /// passes, takes the top priority.
    pub(super) fn pick(
        &mut self,
        mover: usize,
        filter: Filter,
        hint: Option<usize>,
        last: Rank,
    ) -> Option<Rank> {
        let mark = |colour: usize, threat: Threat| 1 << (threat as usize + 8 * colour);
        let wanted: u16 = match filter {
            Filter::Any => CANDIDATE,
            Filter::Defence => mark(mover, Threat::Four) | mark(mover ^ 1, Threat::Stop),
            Filter::PromisingFour => mark(mover, Threat::Promising),
            Filter::Block => mark(mover ^ 1, Threat::Five),
        };
        let cells = self.cells().next_multiple_of(16);
        let ranks = &mut self.ranks[mover];
        let saved = hint.map(|index| (index, replace(&mut ranks[index], Rank::new(63, index).0)));
        let passing = ranks[..cells]
            .iter()
            .zip(&self.marks)
            .map(|(&rank, &marks)| if (marks & wanted != 0) & (rank < last.0) { rank } else { 0 });
        let best = passing.fold(0, i16::max);
        if let Some((index, rank)) = saved {
            ranks[index] = rank;
        }
        (best != 0).then_some(Rank(best))
    }

    fn set_patterns(&mut self, index: usize, way: usize, patterns: [u16; 2]) {
        let ranks = [self.ranks[0][index], self.ranks[1][index]];
        let stakes = &mut self.stakes[index];
        self.changes.push(Change { index, stakes: *stakes, ranks, marks: self.marks[index] });
        for ((stake, totals), pattern) in stakes.iter_mut().zip(&mut self.totals).zip(patterns) {
            let (_, old) = self.weights[usize::from(stake.shape) % Shape::CODES];
            stake.patterns = stake.patterns & !(15 << (4 * way)) | pattern << (4 * way);
            stake.shape = self.shapes[usize::from(stake.patterns)].0;
            let (_, new) = self.weights[usize::from(stake.shape) % Shape::CODES];
            totals.sums = totals.sums.wrapping_add(new.sums).wrapping_sub(old.sums);
            totals.threats = totals.threats + new.threats - old.threats;
        }
        let [black, white] =
            stakes.map(|stake| self.weights[usize::from(stake.shape) % Shape::CODES].0);
        self.ranks[0][index] = Rank::new(black.attack + white.defence, index).0;
        self.ranks[1][index] = Rank::new(white.attack + black.defence, index).0;
        let candidate = if black.attack + white.attack == 0 { 0 } else { CANDIDATE };
        self.marks[index] = u16::from_le_bytes([black.threats, white.threats]) | candidate;
    }
}
