//! The LFE5U-85F's sites, and what nextpnr calls them.

pub const WIDTH: usize = 127;
pub const HEIGHT: usize = 96;

pub const LUTS: usize = 83_640;

/// A logic tile has this many LUTs, and as many flip-flops.
pub const LANES: i32 = 8;

/// RAMs and multipliers stand in thirteen fours to a row, which start in these columns.
const FOURS: [u8; 13] = [4, 13, 22, 31, 40, 49, 58, 69, 78, 87, 96, 105, 114];

/// A column and a row, which need not be whole.
pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub x: u8,
    pub y: u8,
}

impl Tile {
    pub fn index(self) -> usize {
        usize::from(self.y) * WIDTH + usize::from(self.x)
    }

    pub fn point(self) -> Point {
        [self.x, self.y].map(f32::from)
    }

    pub fn near([x, y]: Point) -> Self {
        Self {
            x: ((x + 0.5) as u8).min(WIDTH as u8 - 1),
            y: ((y + 0.5) as u8).min(HEIGHT as u8 - 1),
        }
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

    /// The rows of a kind that is not logic, and the columns of its sites within a four.
    fn blocks(self) -> Option<(&'static [i32], [u8; 4])> {
        match self {
            Self::Ram => Some((&[22, 46, 70, 82], [0, 2, 4, 6])),
            Self::Multiplier => Some((&[10, 34, 58], [0, 1, 4, 5])),
            _ => None,
        }
    }

    pub fn is_block(self) -> bool {
        self.blocks().is_some()
    }

    pub fn block_slots(self) -> impl Iterator<Item = Slot> {
        let rows = self.blocks().into_iter().flat_map(|(rows, _)| rows);
        rows.flat_map(|&row| (0..4 * FOURS.len() as i32).map(move |place| Slot { row, place }))
    }

    pub fn has(self, Slot { row, place }: Slot) -> bool {
        match self.blocks() {
            Some((rows, _)) => rows.contains(&row) && (0..4 * FOURS.len() as i32).contains(&place),
            None => {
                (2..=93).contains(&row)
                    && row % 12 != 10
                    && (2 * LANES..125 * LANES).contains(&place)
            }
        }
    }

    /// A slot at or near a tile. One for logic may be off the chip.
    pub fn slot_near(self, x: i32, y: i32, lane: i32) -> Slot {
        let Some((rows, columns)) = self.blocks() else {
            return Slot { row: y, place: x * LANES + lane };
        };
        let row = rows.iter().copied().min_by_key(|row| row.abs_diff(y)).unwrap_or(y);
        let four = FOURS.partition_point(|&start| i32::from(start) <= x).max(1) - 1;
        let within =
            columns.partition_point(|&column| i32::from(FOURS[four] + column) <= x).max(1) - 1;
        Slot { row, place: (4 * four + within) as i32 }
    }

    pub fn tile(self, Slot { row, place }: Slot) -> Tile {
        let x = match self.blocks() {
            Some((_, columns)) => FOURS[place as usize / 4] + columns[place as usize % 4],
            None => (place / LANES) as u8,
        };
        Tile { x, y: row as u8 }
    }

    pub fn site_name(self, slot: Slot) -> String {
        let (Tile { x, y }, place) = (self.tile(slot), slot.place as usize);
        let slice = ['A', 'B', 'C', 'D'][place / 2 % 4];
        let site = match self {
            Self::Lut => format!("SLICE{slice}.K{}", place % 2),
            Self::FlipFlop => format!("SLICE{slice}.FF{}", place % 2),
            Self::WritePort => format!("SLICE{slice}.RAMW"),
            Self::Ram => format!("EBR{}", place % 4),
            Self::Multiplier => format!("MULT18_{}", x - FOURS[place / 4]),
        };
        format!("X{x}/Y{y}/{site}")
    }
}
