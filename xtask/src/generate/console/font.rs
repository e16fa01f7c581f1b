//! The font: pen strokes in cells of 8x16 pixels, kept at four levels.

use std::ops::Range;

use anyhow::{Context, ensure};
use resvg::usvg::roxmltree::Document;

use super::{
    Generated, Package, each_line,
    raster::Drawing,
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
    /// As SVG's `d`.
    path: String,
    filled: bool,
}

pub struct Font {
    glyphs: Vec<Glyph>,
}

impl Glyph {
    /// An element of SVG.
    fn outline(&self, (left, top): (f64, f64), colour: &str) -> String {
        let (path, fill) = (&self.path, if self.filled { colour } else { "none" });
        format!(
            "<path d='{path}' transform='translate({left} {top})' fill='{fill}' stroke='{colour}' \
             stroke-width='{PEN}' stroke-linecap='round' stroke-linejoin='round'/>"
        )
    }

    /// One of its cells alone.
    fn drawing(&self, cell: usize) -> anyhow::Result<Drawing> {
        let ((width, height), outline) = (CELL, self.outline((0.0, 0.0), "#000"));
        let view = format!("{} 0 {width} {height}", cell * width);
        Drawing::parse(&format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='{view}'>{outline}</svg>"
        ))
    }
}

impl Font {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let space = Glyph {
            character: ' ',
            name: None,
            codes: b' '..b'!',
            path: String::new(),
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
                path: path.to_owned(),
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

    /// The drawing with each `<text>` set in this font, by its `x`, `y` and `fill`.
    pub fn outline_texts(&self, drawing: &str) -> anyhow::Result<String> {
        let (document, mut outlined) = (Document::parse(drawing)?, drawing.to_owned());
        for node in document.descendants().rev().filter(|node| node.has_tag_name("text")) {
            let attribute =
                |name| node.attribute(name).with_context(|| format!("a text has no `{name}`"));
            let (x, y): (f64, f64) = (attribute("x")?.parse()?, attribute("y")?.parse()?);
            let mut line = String::new();
            for (index, character) in node.text().unwrap_or_default().chars().enumerate() {
                let corner = (x + (index * CELL.0) as f64, y - BASELINE);
                line += &self.glyph(character)?.outline(corner, attribute("fill")?);
            }
            outlined.replace_range(node.range(), &line);
        }
        Ok(outlined)
    }

    pub fn rom(&self, package: &mut Package) -> anyhow::Result<Generated> {
        package.verbatim("  typedef logic [6:0] glyph_t;\n");
        let size = CELL.0 * CELL.1;
        let mut levels = vec![0; 128 * size];
        for glyph in &self.glyphs {
            for (cell, code) in glyph.codes.clone().enumerate() {
                let pixels = glyph.drawing(cell)?.pixels(|pixel| pixel)?;
                let is_blank = pixels.iter().all(|pixel| pixel[3] == 0.0);
                ensure!(is_blank == glyph.path.is_empty(), "`{}` draws nothing", glyph.character);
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
