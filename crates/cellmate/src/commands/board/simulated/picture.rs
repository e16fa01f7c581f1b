//! Draws the simulated board, lit by what its LEDs really show.

use std::{array, sync::LazyLock};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};
use shakmaty::{File, Piece, Rank, Role, Square};

use super::pieces::Pieces;

const SQUARE: usize = 72;
const FRAME: usize = 24;
pub const SIDE: usize = 8 * SQUARE + 2 * FRAME;

type Colour = [f32; 3];
const FRAME_WOOD: Colour = [62.0, 40.0, 26.0];
const LIGHT_WOOD: Colour = [226.0, 196.0, 148.0];
const DARK_WOOD: Colour = [146.0, 100.0, 60.0];
const IVORY: Colour = [250.0, 246.0, 234.0];
const EBONY: Colour = [70.0, 62.0, 60.0];

/// The console's sprites, a square each, in the order of the roles' numbers.
static SPRITES: LazyLock<Pixmap> = LazyLock::new(|| {
    let art = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../art/sprites.svg"));
    let tree = usvg::Tree::from_str(art, &Default::default(), &Default::default())
        .expect("a test draws it");
    let width = (1 + Role::ALL.len()) * SQUARE;
    let mut sprites = Pixmap::new(width as u32, SQUARE as u32).expect("it is not empty");
    let scale = SQUARE as f32 / tree.size().height();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut sprites.as_mut());
    sprites
});

fn tile() -> impl Iterator<Item = (usize, usize)> {
    (0..SQUARE * SQUARE).map(|index| (index % SQUARE, index / SQUARE))
}

fn mix(under: Colour, over: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    array::from_fn(|channel| under[channel] + (over[channel] - under[channel]) * share)
}

fn corner(square: Square) -> (usize, usize) {
    (FRAME + SQUARE * square.file().to_usize(), FRAME + SQUARE * (7 - square.rank().to_usize()))
}

pub fn square_at(x: i32, y: i32) -> Option<Square> {
    let index = |pixel: i32| {
        u32::try_from(pixel - FRAME as i32).ok().map(|at| at / SQUARE as u32).filter(|&at| at < 8)
    };
    Some(Square::from_coords(File::new(index(x)?), Rank::new(7 - index(y)?)))
}

fn draw_square(canvas: &mut [Colour], square: Square, led: [u8; 3]) {
    let wood = if square.is_light() { LIGHT_WOOD } else { DARK_WOOD };
    // The eye adapts, so a dimmed LED is drawn in its full colour.
    let peak = f32::from(led.into_iter().max().unwrap_or(0));
    let light = led.map(|channel| 30.0 + 225.0 * f32::from(channel) / peak.max(1.0));
    let (left, top) = corner(square);
    for (x, y) in tile() {
        let [across, down] = [x, y].map(|at| (2 * at + 1).abs_diff(SQUARE) as f32 / SQUARE as f32);
        let reach = (across.powi(4) + down.powi(4)).sqrt();
        canvas[(top + y) * SIDE + left + x] =
            mix(wood, light, peak.min(1.0) * (0.85 - reach).min(0.7));
    }
}

fn draw_piece(canvas: &mut [Colour], piece: Piece, (left, top): (usize, usize)) {
    let (body, detail) = piece.color.fold_wb((IVORY, EBONY), (EBONY, IVORY));
    for (x, y) in tile() {
        let key = SPRITES.pixels()[y * SPRITES.width() as usize + piece.role as usize * SQUARE + x];
        // The art's greys are shades of the body, and its blue is detail.
        let [grey, blue, alpha] =
            [key.red(), key.blue(), key.alpha()].map(|v| f32::from(v) / 255.0);
        let pixel = &mut canvas[(top + y) * SIDE + left + x];
        *pixel = array::from_fn(|at| {
            (1.0 - alpha) * pixel[at] + grey * body[at] + (blue - grey) * detail[at]
        });
    }
}

/// Rows of `0x00RRGGBB`. A piece in the hand is drawn at the pointer.
pub fn draw(leds: &[[u8; 3]; 64], pieces: &Pieces, pointer: Option<(i32, i32)>) -> Vec<u32> {
    let mut canvas = vec![FRAME_WOOD; SIDE * SIDE];
    for (square, &led) in Square::ALL.into_iter().zip(leds) {
        draw_square(&mut canvas, square, led);
    }
    for (square, piece) in &pieces.standing {
        draw_piece(&mut canvas, piece, corner(square));
    }
    if let Some((x, y)) = pointer
        && let Some(piece) = pieces.in_hand(square_at(x, y))
    {
        let [left, top] =
            [x, y].map(|at| (at.max(0) as usize).saturating_sub(SQUARE / 2).min(SIDE - SQUARE));
        draw_piece(&mut canvas, piece, (left, top));
    }
    let pack =
        |[red, green, blue]: Colour| u32::from_be_bytes([0, red as u8, green as u8, blue as u8]);
    canvas.into_iter().map(pack).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_looks_unlike_the_others() {
        let pictures = Role::ALL.map(|role| {
            let mut canvas = vec![LIGHT_WOOD; SIDE * SQUARE];
            draw_piece(&mut canvas, role.of(shakmaty::Color::White), (0, 0));
            canvas
        });
        for (index, picture) in pictures.iter().enumerate() {
            assert!(picture.iter().any(|pixel| pixel[2] > 200.0), "{index}");
            assert!(!pictures[..index].contains(picture), "{index}");
        }
    }

    #[test]
    fn a_click_finds_the_square_that_is_drawn_there() {
        for square in Square::ALL {
            let (left, top) = corner(square);
            for inset in [0, SQUARE - 1] {
                assert_eq!(square_at((left + inset) as i32, (top + inset) as i32), Some(square));
            }
        }
        let outside = [(-1, 100), (FRAME as i32 - 1, 100), (100, (SIDE - FRAME) as i32)];
        assert_eq!(outside.map(|(x, y)| square_at(x, y)), [None; 3]);
    }
}
