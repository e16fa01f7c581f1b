//! The start picture: a map of 8x8 tiles, each a blend of two colours in four levels.

use anyhow::{Context, ensure};

use super::{
    Generated, Package,
    font::Font,
    raster::{Drawing, Pixel, best, blend, opaque, squared_distance},
    rom::{Rom, colour_array, packed},
};

const SIZE: (usize, usize) = (640, 200);
const TILE: usize = 8;
const TILES: usize = 512;
const COLOURS: usize = 16;

/// The front colour's share at each level, as in the gateware's `level_alpha`.
const SHARES: [f32; 4] = [0.0, 0.5, 0.75, 1.0];

/// The nearest level for each pixel between two colours, and the total error.
fn fit(pixels: &[Pixel], back: u16, front: u16) -> (Vec<u8>, f32) {
    let blends = SHARES.map(|share| blend(opaque(back), opaque(front), share));
    let mut total = 0.0;
    let levels = pixels.iter().map(|&pixel| {
        let error = |&level: &usize| squared_distance(pixel, blends[level]);
        let level = best(0..SHARES.len(), error).unwrap_or_default();
        total += error(&level);
        level as u8
    });
    (levels.collect(), total)
}

/// The place of an item in a list, to which it is added if new.
fn interned<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

pub fn roms(text: &str, font: &Font, package: &mut Package) -> anyhow::Result<[Generated; 2]> {
    let drawing = Drawing::parse(&font.outline_texts(text)?)?;
    ensure!(drawing.size() == SIZE, "the picture is {} by {}", SIZE.0, SIZE.1);
    let mut palette = Vec::new();
    for colour in drawing.colours()? {
        ensure!(interned(&mut palette, colour) < COLOURS, "more than {COLOURS} colours");
    }
    let pixels = drawing.pixels(|pixel| pixel)?;

    let (mut map, mut tiles) = (Vec::new(), Vec::new());
    for top in (0..SIZE.1).step_by(TILE) {
        for left in (0..SIZE.0).step_by(TILE) {
            let tile: Vec<Pixel> = (top..top + TILE)
                .flat_map(|y| &pixels[y * SIZE.0 + left..][..TILE])
                .copied()
                .collect();
            let pairs =
                (0..palette.len().pow(2)).map(|pair| (pair / palette.len(), pair % palette.len()));
            let (back, front) =
                best(pairs, |&(back, front)| fit(&tile, palette[back], palette[front]).1)
                    .context("the picture is empty")?;
            let index = interned(&mut tiles, fit(&tile, palette[back], palette[front]).0);
            map.push((front << 13 | back << 9 | index) as u64);
        }
    }
    ensure!(tiles.len() <= TILES, "{} tiles differ, and there is room for {TILES}", tiles.len());

    palette.resize(COLOURS, 0);
    package.constant("logic [9:0]", "PictureHeight", format!("10'd{}", SIZE.1));
    package.constant("logic [11:0]", &format!("PicturePalette[{COLOURS}]"), colour_array(palette));
    let map_rom = Rom {
        name: "cm_picture_map_rom",
        purpose: "The start picture, 80 tiles a row: front colour, back colour and tile.",
        source: "art/start.svg",
        bits: 17,
        depth: 2048,
        two_ports: false,
    };
    let tile_rom = Rom {
        name: "cm_picture_tile_rom",
        purpose: "The start picture's tiles; a word is a line of eight 2-bit pixels.",
        bits: 16,
        depth: TILES * TILE,
        ..map_rom
    };
    Ok([map_rom.holding(&map)?, tile_rom.holding(&packed(&tiles.concat(), 2))?])
}
