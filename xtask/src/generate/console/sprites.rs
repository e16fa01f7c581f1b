//! The sprites and the cursor, as 4-bit pixels that any palette can colour.

use anyhow::{Context, ensure};
use resvg::usvg::roxmltree::Document;

use super::{
    Generated, Package,
    colours::{Colours, Set},
    raster::{Drawing, Pixel, best, blend, squared_distance},
    rom::{Rom, packed},
};

const SIZE: usize = 48;
const SLOTS: usize = 32;
const CURSOR: (usize, usize) = (16, 24);

/// The colours that stand for a palette's five inks in a drawing.
const KEYS: [u16; 5] = [0x000, 0xaaa, 0xddd, 0xfff, 0x00f];

/// A grey between two keys gets as much of their two inks, and blue is the fifth key's share.
fn coloured(drawing: &Drawing, set: &Set) -> anyhow::Result<Vec<Pixel>> {
    let (inks, greys) = (set.inks(), KEYS.map(|key| f32::from(key >> 8)));
    drawing.pixels(|[grey, _, blue, _]| {
        let darker = (0..2).find(|&key| grey < greys[key + 1]).unwrap_or(2);
        let share = (grey - greys[darker]) / (greys[darker + 1] - greys[darker]);
        blend(blend(inks[darker], inks[darker + 1], share), inks[4], (blue - grey) / 15.0)
    })
}

/// Gives each pixel the value that looks best in a light and a dark palette together.
fn values(drawing: &Drawing, colours: &Colours) -> anyhow::Result<Vec<u8>> {
    if let Some(colour) = drawing.colours()?.into_iter().find(|colour| !KEYS.contains(colour)) {
        anyhow::bail!("#{colour:03x} is not one of the key colours");
    }
    let sets = [&colours.white[0], &colours.black[0]];
    let pixels = [coloured(drawing, sets[0])?, coloured(drawing, sets[1])?];
    let palettes = sets.map(Set::palette);
    let value = |at: usize| {
        let quarters = (pixels[0][at][3] * 4.0).round() as usize;
        let error = |&value: &usize| {
            (0..2).map(|set| squared_distance(pixels[set][at], palettes[set][value])).sum()
        };
        let value = if quarters < 4 { Some(quarters) } else { best(4..16, error) };
        value.map(|value| value as u8).context("a palette is empty")
    };
    (0..pixels[0].len()).map(value).collect()
}

pub fn sheet(text: &str, colours: &Colours, package: &mut Package) -> anyhow::Result<Generated> {
    let drawing = Drawing::parse(text)?;
    let document = Document::parse(text)?;
    let groups = document.root_element().children().filter(|node| node.has_tag_name("g"));
    let names = Vec::from_iter(groups.filter_map(|group| group.attribute("id")));
    let count = names.len();
    ensure!(
        drawing.size() == (count * SIZE, SIZE),
        "{count} sprites need a viewBox {} by {SIZE}",
        count * SIZE
    );
    package.verbatim("  typedef logic [4:0] sprite_t;\n");
    package.constant("logic [5:0]", "SpriteSize", format!("6'd{SIZE}"));
    package.codes("Sprite", 5, names.into_iter().zip(0..));

    let values = values(&drawing, colours)?;
    let rows =
        (0..count * SIZE).map(|row| &values[(row % SIZE * count + row / SIZE) * SIZE..][..SIZE]);
    let rom = Rom {
        name: "cm_sprite_rom",
        purpose: "32 sprites of 48 rows; a row is twelve words of four pixels.",
        source: "art/sprites.svg",
        bits: 16,
        depth: SLOTS * SIZE * SIZE / 4,
        two_ports: true,
    };
    rom.holding(&rows.flat_map(|row| packed(row, 4)).collect::<Vec<_>>())
}

pub fn cursor(text: &str, colours: &Colours) -> anyhow::Result<Generated> {
    let drawing = Drawing::parse(text)?;
    ensure!(drawing.size() == CURSOR, "the cursor is {} by {}", CURSOR.0, CURSOR.1);
    let rom = Rom {
        name: "cm_cursor_rom",
        purpose: "The cursor: 24 rows, each of four words of four pixels.",
        source: "art/cursor.svg",
        bits: 16,
        depth: 128,
        two_ports: false,
    };
    rom.holding(&packed(&values(&drawing, colours)?, 4))
}
