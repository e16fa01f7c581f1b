//! The rough placement. Cells start in a heap and follow the slope of their wire's length, while a
//! growing repulsion spreads them over the chip. Those amid too much wire swell, and take more room.

use fastrand::Rng;

use super::{
    blocks::Seating,
    chip::{Chip, Kind, LANES, Point, Tile},
    congestion::Congestion,
    estimate::Estimate,
    field::Field,
    fullness::Fullness,
    groups::{Group, Member},
    packed::Packed,
    timing::Timing,
    wiring::Wiring,
};

const STEPS: u32 = 1500;
const STEPS_A_SURVEY: u32 = 10;
const TIMING_STRENGTH: f32 = 3.0;

/// Until this part of the steps, the heap says little about where the wire will be.
const SWELLING_STARTS: f32 = 0.45;
const MOST_SWELLING: f32 = 2.5;

/// Near enough to e^x for x below 0, and quicker.
fn fading(x: f32) -> f32 {
    (1.0 + x / 8.0).max(0.01).powi(8)
}

/// The slope of the nets' widths and heights, with the outermost pins softened over `blur` tiles.
fn wire_slopes(wiring: &Wiring, points: &[Point], blur: f32) -> Vec<Point> {
    let (mut slopes, mut nearness) = (vec![[0.0; 2]; points.len()], Vec::new());
    for (cells, weight) in wiring.nets() {
        for axis in 0..2 {
            let places = || cells.iter().map(|&cell| points[cell as usize][axis]);
            let (low, high) =
                (places().fold(f32::MAX, f32::min), places().fold(f32::MIN, f32::max));
            nearness.clear();
            nearness.extend(places().map(|at| [low - at, at - high].map(|gap| fading(gap / blur))));
            let [to_low, to_high] =
                [0, 1].map(|end| weight / nearness.iter().map(|pin| pin[end]).sum::<f32>());
            for (&cell, [lowness, highness]) in cells.iter().zip(&nearness) {
                slopes[cell as usize][axis] += highness * to_high - lowness * to_low;
            }
        }
    }
    slopes
}

/// One coordinate's descent by Adam's method.
#[derive(Clone, Copy, Default)]
struct Descent {
    mean: f32,
    square: f32,
}

impl Descent {
    fn step(&mut self, slope: f32) -> f32 {
        self.mean += 0.1 * (slope - self.mean);
        self.square += 0.02 * (slope * slope - self.square);
        -self.mean / (self.square.sqrt() + 1e-6)
    }
}

fn swell(sizes: &mut [f32], tiles: &[Tile], congestion: &Congestion, fullness: Fullness) {
    // Shrunken cells fill at most this part of the LUTs around them.
    let densest = fullness.between(0.8, 0.97);
    sizes
        .iter_mut()
        .zip(tiles)
        .for_each(|(size, &tile)| *size *= congestion.demand(tile).powf(0.1));
    let mean = sizes.iter().sum::<f32>() / sizes.len() as f32;
    sizes.iter_mut().for_each(|size| {
        *size = (*size / mean).clamp((fullness.0 / densest).min(1.0), MOST_SWELLING)
    });
}

/// Returns where each group should go.
pub fn run(
    chip: &Chip,
    packed: &Packed,
    groups: &[Group],
    timing: &mut Timing,
    random: &mut Rng,
    mut progress: impl FnMut(Estimate),
) -> Vec<Point> {
    let sides = [chip.width, chip.height].map(|side| side as f32);
    let mut homes =
        Vec::from_iter(groups.iter().map(|_| sides.map(|side| side / 2.0 + random.f32())));
    let mut descents = vec![[Descent::default(); 2]; groups.len()];
    let mut seatings = [Kind::Ram, Kind::Multiplier].map(|kind| Seating::new(chip, kind, groups));
    let mut wiring = Wiring::new(chip, packed);
    let mut points = Vec::from_iter(packed.fixed_tiles().into_iter().map(Tile::point));
    let mut sizes = vec![1.0; points.len()];
    let members = || groups.iter().flat_map(|group| &group.members);
    let fullness = Fullness::of(chip, groups);
    // A fuller chip must end more evenly filled.
    let last_repulsion = (fullness.between(4.2, 14.0) * fullness.0 * fullness.0).max(0.5);

    for step in 0..STEPS {
        let done = step as f32 / STEPS as f32;
        let between = |first: f32, last: f32| first * (last / first).powf(done);
        let repulsion = between(0.002, last_repulsion);
        let (blur, tether, stride) = (between(12.0, 1.0), between(0.005, 50.0), between(1.0, 0.2));

        for (group, &[x, y]) in groups.iter().zip(&homes) {
            for member in &group.members {
                points[member.cell as usize] = [x + (member.offset / LANES) as f32, y];
            }
        }
        if step % STEPS_A_SURVEY == 0 {
            let tiles = Vec::from_iter(points.iter().map(|&point| chip.tile_near(point)));
            let speed = timing.survey(&tiles, TIMING_STRENGTH);
            progress(Estimate { wire_tiles: wiring.survey(&tiles), speed });
            seatings.iter_mut().for_each(|seating| seating.improve(&homes));
            if done > SWELLING_STARTS {
                swell(&mut sizes, &tiles, wiring.congestion(), fullness);
            }
        }

        let charge = |member: &Member| match member.kind {
            Kind::Lut => sizes[member.cell as usize],
            Kind::FlipFlop => 0.3 * sizes[member.cell as usize],
            _ => 0.0,
        };
        let field = Field::new(
            chip,
            members().map(|member| (points[member.cell as usize], charge(member))),
        );
        let wire = wire_slopes(&wiring, &points, blur);
        let mut slopes = vec![[0.0; 2]; groups.len()];
        for (group, slope) in groups.iter().zip(&mut slopes) {
            for member in &group.members {
                let cell = member.cell as usize;
                let (push, pull) = (field.at(points[cell]), timing.slope(cell, &points, blur));
                for axis in 0..2 {
                    slope[axis] +=
                        wire[cell][axis] + pull[axis] - repulsion * charge(member) * push[axis];
                }
            }
        }
        for (number, seat) in seatings.iter().flat_map(Seating::taken) {
            (0..2).for_each(|axis| {
                slopes[number][axis] += tether * (homes[number][axis] - seat[axis])
            });
        }
        for ((home, descent), slope) in homes.iter_mut().zip(&mut descents).zip(slopes) {
            for axis in 0..2 {
                home[axis] = (home[axis] + stride * descent[axis].step(slope[axis]))
                    .clamp(0.0, sides[axis] - 1.0);
            }
        }
    }
    seatings.iter().flat_map(Seating::taken).for_each(|(number, seat)| homes[number] = seat);
    homes
}
