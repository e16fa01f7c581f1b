//! Turns SVG into pixels.

use anyhow::Context;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Group, Node, Options, Paint, ShapeRendering, Tree},
};

/// Samples along each side of a pixel.
const SAMPLES: usize = 4;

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

pub struct Drawing(Tree);

impl Drawing {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        // With no smoothing of its own, a sample keeps the colour of one shape.
        let options = Options { shape_rendering: ShapeRendering::CrispEdges, ..Options::default() };
        Ok(Self(Tree::from_str(text, &options, &Default::default())?))
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.size().width() as usize, self.0.size().height() as usize)
    }

    /// The colour of every fill and stroke, in the order of drawing.
    pub fn colours(&self) -> anyhow::Result<Vec<u16>> {
        let mut paints = Vec::new();
        collect_paints(self.0.root(), &mut paints);
        let colour = |paint: &Paint| {
            let Paint::Color(colour) = paint else { return None };
            let digit = |channel: u8| channel.is_multiple_of(17).then_some(u16::from(channel / 17));
            Some(digit(colour.red)? << 8 | digit(colour.green)? << 4 | digit(colour.blue)?)
        };
        let colours: Option<Vec<u16>> = paints.into_iter().map(colour).collect();
        colours.context("every paint must be a colour of three hexadecimal digits")
    }

    /// Row by row. `paint` changes the colour of each sample, which it gets as if opaque.
    pub fn pixels(&self, paint: impl Fn(Pixel) -> Pixel) -> anyhow::Result<Vec<Pixel>> {
        let (width, height) = self.size();
        let samples = Pixmap::new((width * SAMPLES) as u32, (height * SAMPLES) as u32);
        let mut samples = samples.context("the drawing is empty")?;
        let scale = Transform::from_scale(SAMPLES as f32, SAMPLES as f32);
        resvg::render(&self.0, scale, &mut samples.as_mut());
        let mut pixels = vec![[0.0; 4]; width * height];
        for (index, sample) in samples.pixels().iter().enumerate() {
            let (x, y) = (index % (width * SAMPLES), index / (width * SAMPLES));
            let sample = sample.demultiply();
            let [red, green, blue] =
                [sample.red(), sample.green(), sample.blue()].map(|part| f32::from(part) / 17.0);
            let share = f32::from(sample.alpha()) / (255 * SAMPLES * SAMPLES) as f32;
            let pixel = &mut pixels[y / SAMPLES * width + x / SAMPLES];
            let painted = paint([red, green, blue, 1.0]);
            *pixel = std::array::from_fn(|i| pixel[i] + painted[i] * share);
        }
        Ok(pixels)
    }
}

fn collect_paints<'a>(group: &'a Group, paints: &mut Vec<&'a Paint>) {
    for node in group.children() {
        match node {
            Node::Group(group) => collect_paints(group, paints),
            Node::Path(path) => {
                paints.extend(path.fill().map(|fill| fill.paint()));
                paints.extend(path.stroke().map(|stroke| stroke.paint()));
            }
            _ => {}
        }
    }
}

#[test]
fn an_edge_pixel_is_covered_in_proportion() {
    let text = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 1'>
        <path d='M0.25 0H2V1H0.25Z' fill='#f80'/></svg>";
    let drawing = Drawing::parse(text).unwrap();
    let pixels = drawing.pixels(|pixel| pixel).unwrap();
    assert_eq!(pixels, [[11.25, 6.0, 0.0, 0.75], [15.0, 8.0, 0.0, 1.0], [0.0; 4]]);
    assert_eq!(drawing.colours().unwrap(), [0xf80]);
    assert!(Drawing::parse(&text.replace("f80", "f08000")).unwrap().colours().is_err());
}
