//! Turns filled outlines into anti-aliased pixels.

use kurbo::{BezPath, Line, PathEl, Point, Stroke, StrokeOpts};

/// Samples along each side of a pixel.
const SAMPLES: usize = 8;
const TOLERANCE: f64 = 0.01;

/// Red, green and blue from 0 to 15, already multiplied by the alpha, which is from 0 to 1.
pub type Pixel = [f32; 4];

pub fn opaque(colour: u16) -> Pixel {
    let channel = |shift: u16| f32::from(colour >> shift & 15);
    [channel(8), channel(4), channel(0), 1.0]
}

pub fn blend(from: Pixel, to: Pixel, share: f32) -> Pixel {
    std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
}

pub fn squared_distance(first: Pixel, second: Pixel) -> f32 {
    (0..3).map(|i| (first[i] - second[i]) * (first[i] - second[i])).sum()
}

/// The first choice with the least error.
pub fn best<T>(choices: impl Iterator<Item = T>, error: impl Fn(&T) -> f32) -> Option<T> {
    let scored = choices.map(|choice| (error(&choice), choice));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// An area of one colour, by the non-zero rule.
pub struct Area {
    edges: Vec<Line>,
    pub colour: u16,
    pub opacity: f32,
    /// Whether it is lit as a rounded body.
    pub round: bool,
}

impl Area {
    pub fn filled(path: &BezPath, colour: u16) -> Self {
        let mut edges = Vec::new();
        let (mut start, mut last) = (Point::ZERO, Point::ZERO);
        let closed = path.iter().chain([PathEl::ClosePath]);
        kurbo::flatten(closed, TOLERANCE, |element| {
            let next = if let PathEl::LineTo(point) = element { point } else { start };
            edges.push(Line::new(last, next));
            last = next;
            if let PathEl::MoveTo(point) = element {
                (start, last) = (point, point);
            }
        });
        Self { edges, colour, opacity: 1.0, round: false }
    }

    /// The trace of a round pen.
    pub fn stroked(path: &BezPath, width: f64, colour: u16) -> Self {
        let outline = kurbo::stroke(path, &Stroke::new(width), &StrokeOpts::default(), TOLERANCE);
        Self::filled(&outline, colour)
    }

    /// The stretches of a horizontal line that lie inside.
    fn spans(&self, y: f64) -> Vec<(f64, f64)> {
        let crossing = |&Line { p0, p1 }: &Line| {
            let x = || p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x);
            ((p0.y <= y) != (p1.y <= y)).then(|| (x(), if p0.y < p1.y { 1 } else { -1 }))
        };
        let mut crossings: Vec<(f64, i32)> = self.edges.iter().filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        let inside = crossings.windows(2).filter(|pair| {
            winding += pair[0].1;
            winding != 0
        });
        inside.map(|pair| (pair[0].0, pair[1].0)).collect()
    }
}

/// Paints the part of a round area that leaves it when moved by an offset.
pub struct Rim {
    pub offset: (f64, f64),
    pub paint: Pixel,
}

/// Draws the areas in order, each in the paint that `paint` gives for its colour.
pub fn draw(
    areas: &[Area],
    (width, height): (usize, usize),
    paint: impl Fn(u16) -> Pixel,
    rims: &[Rim],
) -> Vec<Pixel> {
    let position = |sample: usize| (sample as f64 + 0.5) / SAMPLES as f64;
    let sample_at = |x: f64| ((x * SAMPLES as f64).round() as usize).min(width * SAMPLES);
    let mut pixels = vec![[0.0; 4]; width * height];
    for line in 0..height * SAMPLES {
        let y = position(line);
        let mut samples = vec![[0.0; 4]; width * SAMPLES];
        for area in areas {
            let rims = if area.round { rims } else { &[] };
            let moved: Vec<_> = rims.iter().map(|rim| area.spans(y + rim.offset.1)).collect();
            let plain = paint(area.colour);
            for index in area.spans(y).iter().flat_map(|span| sample_at(span.0)..sample_at(span.1))
            {
                let rim = rims.iter().zip(&moved).find(|(rim, spans)| {
                    let x = position(index) + rim.offset.0;
                    !spans.iter().any(|span| (span.0..span.1).contains(&x))
                });
                let paint = rim.map_or(plain, |(rim, _)| rim.paint);
                samples[index] = blend(samples[index], paint, area.opacity);
            }
        }
        for (index, sample) in samples.iter().enumerate() {
            let pixel = &mut pixels[line / SAMPLES * width + index / SAMPLES];
            *pixel = std::array::from_fn(|i| pixel[i] + sample[i] / (SAMPLES * SAMPLES) as f32);
        }
    }
    pixels
}

#[test]
fn an_edge_pixel_is_covered_in_proportion() {
    let path = BezPath::from_svg("M0.25 0H2V1H0.25Z").unwrap();
    let pixels = draw(&[Area::filled(&path, 0xf80)], (3, 1), opaque, &[]);
    assert_eq!(pixels, [[11.25, 6.0, 0.0, 0.75], [15.0, 8.0, 0.0, 1.0], [0.0; 4]]);
}
