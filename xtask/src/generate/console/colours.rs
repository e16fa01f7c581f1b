//! The colours of the boards, and the palettes that colour the sprites.

use anyhow::{bail, ensure};

use super::{
    Package, each_line,
    raster::{Pixel, blend, opaque},
    rom::colour_array,
};

/// The choices of each kind in the colour menu.
const CHOICES: usize = 4;

pub struct Set {
    pub name: String,
    colours: Vec<u16>,
}

#[derive(Default)]
pub struct Colours {
    pub squares: Vec<Set>,
    pub white: Vec<Set>,
    pub black: Vec<Set>,
    pub cursor: Vec<Set>,
}

impl Set {
    /// Outline, shade, body, light and detail.
    pub fn inks(&self) -> [Pixel; 5] {
        std::array::from_fn(|index| opaque(self.colours[index]))
    }

    /// The colour of each value of a sprite's pixel. The blends are what smooths its edges.
    pub fn palette(&self) -> [Pixel; 16] {
        let [outline, shade, body, light, detail] = self.inks();
        std::array::from_fn(|value| match value {
            0..=4 => outline,
            5..=7 => blend(outline, body, [0.25, 0.5, 0.72][value - 5]),
            8..=10 => blend(shade, body, (value - 8) as f32 / 2.0),
            11..=12 => blend(body, light, (value - 10) as f32 / 2.0),
            _ => blend(body, detail, (value - 12) as f32 / 3.0),
        })
    }
}

impl Colours {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut all = Self::default();
        each_line(text, |line| {
            let words: Vec<_> = line.split_whitespace().collect();
            let (sets, count) = match words[0] {
                "Squares" => (&mut all.squares, 4),
                "White" => (&mut all.white, 5),
                "Black" => (&mut all.black, 5),
                "Cursor" => (&mut all.cursor, 5),
                other => bail!("`{other}` is not Squares, White, Black or Cursor"),
            };
            ensure!(words.len() == count + 2, "a name and {count} colours must follow");
            let colours = words[2..].iter().map(|word| colour(word)).collect::<Result<_, _>>()?;
            sets.push(Set { name: words[1].to_owned(), colours });
            Ok(())
        })?;
        let counts = [&all.squares, &all.white, &all.black, &all.cursor].map(Vec::len);
        ensure!(
            counts == [CHOICES, CHOICES, CHOICES, 1],
            "give {CHOICES} of each set and one Cursor"
        );
        Ok(all)
    }

    pub fn declare(&self, package: &mut Package) {
        let uses = ["LightSquares", "DarkSquares", "GomokuCells", "GomokuLines"];
        for (index, name) in uses.iter().enumerate() {
            let colours = colour_array(self.squares.iter().map(|set| set.colours[index]));
            package.constant("logic [11:0]", &format!("{name}[{CHOICES}]"), colours);
        }

        package.verbatim("\n  typedef logic [3:0] palette_t;\n");
        for (index, name) in ["FirstWhite", "FirstBlack", "Cursor"].iter().enumerate() {
            package.constant(
                "palette_t",
                &format!("{name}Palette"),
                format!("4'd{}", index * CHOICES),
            );
        }
        let sets = self.white.iter().chain(&self.black).chain(&self.cursor);
        let rounded =
            |pixel: Pixel| pixel[..3].iter().fold(0, |bits, part| bits << 4 | part.round() as u16);
        let colours: Vec<u16> = sets.flat_map(Set::palette).map(rounded).collect();
        // Yosys would spend a block RAM on each reader of one table that held them all.
        let (sides, cursor) = colours.split_at(128);
        for (name, colours) in [("SideColours[128]", sides), ("CursorColours[16]", cursor)] {
            package.constant("logic [11:0]", name, colour_array(colours.to_vec()));
        }
        package.verbatim("\n");
    }
}

/// Three hexadecimal digits.
fn colour(text: &str) -> anyhow::Result<u16> {
    let digits = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let value = u16::from_str_radix(text, 16).ok().filter(|_| digits);
    value.ok_or_else(|| anyhow::anyhow!("`{text}` is not a colour of three hexadecimal digits"))
}
