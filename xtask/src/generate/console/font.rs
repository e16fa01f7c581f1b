//! The font: pen strokes in cells of 8x16 pixels, kept at four levels.

use std::ops::Range;

use anyhow::{Context, ensure};
use kurbo::{Affine, BezPath, Point};

use super::{
    Generated, Package, each_line,
    raster::{self, Area},
    rom::{Rom, packed},
};

const CELL: (usize, usize) = (8, 16);
const BASELINE: f64 = 12.0;
const PEN: f64 = 1.2;

/// The coverage from which each level above 0 is used.
const THRESHOLDS: [f32; 3] = [0.2, 0.45, 0.72];

struct Glyph {
    character: char,
    name: Option<String>,
    /// One for each cell that it covers.
    codes: Range<u8>,
    path: BezPath,
    filled: bool,
}

pub struct Font {
    glyphs: Vec<Glyph>,
}

impl Glyph {
    fn areas(&self, corner: Point, colour: u16) -> Vec<Area> {
        let path = Affine::translate(corner.to_vec2()) * &self.path;
        let fill = self.filled.then(|| Area::filled(&path, colour));
        fill.into_iter().chain([Area::stroked(&path, PEN, colour)]).collect()
    }
}

impl Font {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let space = Glyph {
            character: ' ',
            name: None,
            codes: b' '..b'!',
            path: BezPath::new(),
            filled: false,
        };
        let mut glyphs = vec![space];
        // ASCII keeps its codes, and other characters take those of the control characters.
        let mut spare = 1;
        each_line(text, |line| {
            let (character, rest) = line.split_once(' ').context("the path is missing")?;
            let character: char = character.parse().context("a line starts with one character")?;
            ensure!(glyphs.iter().all(|glyph| glyph.character != character), "`{character}` again");
            let words = rest.split(' ').take_while(|word| word.chars().all(char::is_alphabetic));
            let words: Vec<_> = words.collect();
            let path = rest.splitn(words.len() + 1, ' ').last().unwrap_or_default();
            let codes = if character.is_ascii() {
                character as u8..character as u8 + 1
            } else {
                let first = spare;
                spare += 1 + u8::from(words.contains(&"wide"));
                first..spare
            };
            ensure!(spare <= b' ', "there is room for 31 cells outside ASCII");
            let name = words.iter().find(|word| !["fill", "wide"].contains(word));
            glyphs.push(Glyph {
                character,
                name: name.map(|&word| word.to_owned()),
                codes,
                path: BezPath::from_svg(path)?,
                filled: words.contains(&"fill"),
            });
            Ok(())
        })?;
        Ok(Self { glyphs })
    }

    fn glyph(&self, character: char) -> anyhow::Result<&Glyph> {
        let found = self.glyphs.iter().find(|glyph| glyph.character == character);
        found.with_context(|| format!("the font has no `{character}`"))
    }

    pub fn codes(&self, character: char) -> anyhow::Result<Range<u8>> {
        Ok(self.glyph(character)?.codes.clone())
    }

    /// A line of text whose baseline starts at a point.
    pub fn set(&self, text: &str, start: Point, colour: u16) -> anyhow::Result<Vec<Area>> {
        let mut areas = Vec::new();
        for (index, character) in text.chars().enumerate() {
            let corner = start + ((index * CELL.0) as f64, -BASELINE);
            areas.extend(self.glyph(character)?.areas(corner, colour));
        }
        Ok(areas)
    }

    pub fn rom(&self, package: &mut Package) -> anyhow::Result<Generated> {
        package.verbatim("  typedef logic [6:0] glyph_t;\n");
        let size = CELL.0 * CELL.1;
        let mut levels = vec![0; 128 * size];
        for glyph in &self.glyphs {
            for (cell, code) in glyph.codes.clone().enumerate() {
                let areas = glyph.areas(Point::new(-((cell * CELL.0) as f64), 0.0), 0);
                let pixels = raster::draw(&areas, CELL, raster::opaque, &[]);
                for (level, pixel) in levels[usize::from(code) * size..].iter_mut().zip(pixels) {
                    *level = THRESHOLDS.iter().filter(|&&least| pixel[3] >= least).count() as u8;
                }
            }
            if let Some(name) = &glyph.name {
                package.constant(
                    "glyph_t",
                    &format!("Glyph{name}"),
                    format!("7'd{}", glyph.codes.start),
                );
            }
        }
        package.verbatim("\n");
        let rom = Rom {
            name: "cm_font_rom",
            purpose: "128 glyphs of sixteen lines; a word is a line of eight 2-bit pixels.",
            source: "art/font.txt",
            bits: 16,
            depth: 2048,
            two_ports: false,
        };
        rom.holding(&packed(&levels, 2))
    }
}
