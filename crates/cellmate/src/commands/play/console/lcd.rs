//! Draws the LCD beside the monitor's picture.

use cellmate_sim::console::{self, HEIGHT};

/// The width of the window's picture.
pub const WIDTH: usize = console::WIDTH + 232;

const FONT: &str = include_str!("../../../../../../art/lcd.txt");

const DESK: u32 = 0x111119;
const BEZEL: u32 = 0x000000;
const GLASS: u32 = 0x99bb44;
const CLEAR_DOT: u32 = 0x8fb040;
const DARK_DOT: u32 = 0x1c2a10;

const DOT: usize = 2;
/// A character's five by eight dots, and the gap after them.
const PITCH: (usize, usize) = (6 * DOT, 10 * DOT);
const CORNER: (usize, usize) = (console::WIDTH + 21, 32);

fn fill(canvas: &mut [u32], (x, y): (usize, usize), (width, height): (usize, usize), colour: u32) {
    for row in canvas.chunks_mut(WIDTH).skip(y).take(height) {
        row[x..x + width].fill(colour);
    }
}

/// A character's rows of dots; those that the font lacks are blank.
fn rows(character: char) -> impl Iterator<Item = &'static str> {
    let line = FONT.lines().find_map(|line| line.strip_prefix(character)?.strip_prefix(' '));
    line.unwrap_or_default().split_whitespace().chain(std::iter::repeat(".....")).take(8)
}

/// The monitor's picture, with the LCD's two rows of text at its side.
pub fn beside(picture: &[u32], text: &[String; 2]) -> Vec<u32> {
    let mut canvas = Vec::with_capacity(WIDTH * HEIGHT);
    for row in picture.chunks(console::WIDTH) {
        canvas.extend_from_slice(row);
        canvas.resize(canvas.len() + WIDTH - console::WIDTH, DESK);
    }
    for (margin, colour) in [(14, BEZEL), (7, GLASS)] {
        let size = (16 * PITCH.0 - DOT + 2 * margin, 2 * PITCH.1 - 2 * DOT + 2 * margin);
        fill(&mut canvas, (CORNER.0 - margin, CORNER.1 - margin), size, colour);
    }
    for (line, text) in text.iter().enumerate() {
        for (column, character) in text.chars().take(16).enumerate() {
            let (left, top) = (CORNER.0 + column * PITCH.0, CORNER.1 + line * PITCH.1);
            for (y, dots) in rows(character).enumerate() {
                for (x, dot) in dots.chars().enumerate() {
                    let colour = if dot == '#' { DARK_DOT } else { CLEAR_DOT };
                    fill(&mut canvas, (left + x * DOT, top + y * DOT), (DOT, DOT), colour);
                }
            }
        }
    }
    canvas
}

#[test]
fn text_shows_as_dots_and_the_picture_is_untouched() {
    let canvas = beside(&vec![7; console::WIDTH * HEIGHT], &[" ".into(), " -".into()]);
    let dark: Vec<_> = (0..canvas.len()).filter(|&at| canvas[at] == DARK_DOT).collect();
    assert_eq!((dark.len(), dark[0]), (5 * DOT * DOT, 58 * WIDTH + 673));
    assert!(canvas.chunks(WIDTH).all(|row| row[..console::WIDTH] == [7; console::WIDTH]));
}
