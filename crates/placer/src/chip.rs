//! An ECP5's sites, and what nextpnr calls them.

use std::ops::Range;

/// No chip has more columns or rows. Tables by tile have rows of this length.
pub const LONGEST_SIDE: usize = 128;

/// A logic tile has this many LUTs, and as many flip-flops.
pub const LANES: i32 = 8;

/// A column and a row, which need not be whole.
pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub x: u8,
    pub y: u8,
}

impl Tile {
    pub fn index(self) -> usize {
        usize::from(self.y) * LONGEST_SIDE + usize::from(self.x)
    }

    pub fn point(self) -> Point {
        [self.x, self.y].map(f32::from)
    }

    /// The tile in a site's name, such as `X3/Y46/LDCC1`.
    pub fn of_site(name: &str) -> Option<Self> {
        let (x, rest) = name.strip_prefix('X')?.split_once("/Y")?;
        Some(Self { x: x.parse().ok()?, y: rest.split_once('/')?.0.parse().ok()? })
    }
}

/// A place in a row: eight to a logic tile, or one to a RAM or a multiplier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub row: i32,
    pub place: i32,
}

impl Slot {
    pub fn shifted(self, places: i32) -> Self {
        Self { place: self.place + places, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lut,
    FlipFlop,
    /// The write port of a RAM made of LUTs.
    WritePort,
    Ram,
    Multiplier,
}

impl Kind {
    pub const COUNT: usize = 5;

    pub fn of_cell(cell_type: &str) -> Option<Self> {
        Some(match cell_type {
            "TRELLIS_COMB" => Self::Lut,
            "TRELLIS_FF" => Self::FlipFlop,
            "TRELLIS_RAMW" => Self::WritePort,
            "DP16KD" => Self::Ram,
            "MULT18X18D" => Self::Multiplier,
            _ => return None,
        })
    }

    pub fn is_block(self) -> bool {
        matches!(self, Self::Ram | Self::Multiplier)
    }
}

/// The sites of the RAMs, or of the multipliers. Each of their rows has the same.
pub struct Blocks {
    pub rows: Vec<i32>,
    /// From the left: a site's column, and its name within its tile.
    pub columns: Vec<(u8, String)>,
}

pub struct Chip {
    pub width: usize,
    pub height: usize,
    /// Logic fills these columns in each row that has any.
    pub logic_columns: Range<i32>,
    pub logic_rows: [bool; LONGEST_SIDE],
    pub rams: Blocks,
    pub multipliers: Blocks,
}

impl Chip {
    fn blocks(&self, kind: Kind) -> Option<&Blocks> {
        match kind {
            Kind::Ram => Some(&self.rams),
            Kind::Multiplier => Some(&self.multipliers),
            _ => None,
        }
    }

    /// How many cells of a kind there is room for.
    pub fn sites(&self, kind: Kind) -> usize {
        let Some(Blocks { rows, columns }) = self.blocks(kind) else {
            let rows = self.logic_rows.iter().filter(|&&has_logic| has_logic).count();
            return rows * self.logic_columns.len() * LANES as usize;
        };
        rows.len() * columns.len()
    }

    pub fn contains(&self, Tile { x, y }: Tile) -> bool {
        usize::from(x) < self.width && usize::from(y) < self.height
    }

    pub fn tile_near(&self, [x, y]: Point) -> Tile {
        Tile {
            x: ((x + 0.5) as u8).min(self.width as u8 - 1),
            y: ((y + 0.5) as u8).min(self.height as u8 - 1),
        }
    }

    pub fn block_slots(&self, kind: Kind) -> impl Iterator<Item = Slot> {
        self.blocks(kind).into_iter().flat_map(|Blocks { rows, columns }| {
            let places = 0..columns.len() as i32;
            rows.iter().flat_map(move |&row| places.clone().map(move |place| Slot { row, place }))
        })
    }

    pub fn has(&self, kind: Kind, Slot { row, place }: Slot) -> bool {
        match self.blocks(kind) {
            Some(Blocks { rows, columns }) => {
                rows.contains(&row) && (0..columns.len() as i32).contains(&place)
            }
            None => {
                self.logic_rows.get(row as usize) == Some(&true)
                    && self.logic_columns.contains(&place.div_euclid(LANES))
            }
        }
    }

    /// A slot at or near a tile. One for logic may be off the chip.
    pub fn slot_near(&self, kind: Kind, x: i32, y: i32, lane: i32) -> Slot {
        let Some(Blocks { rows, columns }) = self.blocks(kind) else {
            return Slot { row: y, place: x * LANES + lane };
        };
        let row = rows.iter().copied().min_by_key(|row| row.abs_diff(y)).unwrap_or(y);
        let place = columns.partition_point(|&(column, _)| i32::from(column) <= x).max(1) - 1;
        Slot { row, place: place as i32 }
    }

    pub fn tile(&self, kind: Kind, Slot { row, place }: Slot) -> Tile {
        let x = match self.blocks(kind) {
            Some(blocks) => blocks.columns[place as usize].0,
            None => (place / LANES) as u8,
        };
        Tile { x, y: row as u8 }
    }

    pub fn site_name(&self, kind: Kind, slot: Slot) -> String {
        let (Tile { x, y }, place) = (self.tile(kind, slot), slot.place as usize);
        let slice = ['A', 'B', 'C', 'D'][place / 2 % 4];
        let site = match kind {
            Kind::Lut => format!("SLICE{slice}.K{}", place % 2),
            Kind::FlipFlop => format!("SLICE{slice}.FF{}", place % 2),
            Kind::WritePort => format!("SLICE{slice}.RAMW"),
            Kind::Ram => self.rams.columns[place].1.clone(),
            Kind::Multiplier => self.multipliers.columns[place].1.clone(),
        };
        format!("X{x}/Y{y}/{site}")
    }
}
