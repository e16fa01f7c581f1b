//! The LED model, which must notice a wrong end frame if it is to vouch for the right one.

use cellmate_sim::sensor::{Chip, LedStrip};

/// How many LEDs, from the first, show a frame that ends with this many zero bytes.
fn leds_lit(chip: Chip, end_bytes: usize) -> usize {
    let mut strip = LedStrip::new(chip, 64);
    for byte in [vec![0; 4], [0xff, 1, 2, 3].repeat(64), vec![0; end_bytes]].concat() {
        for bit in (0..8).rev().map(|place| byte >> place & 1 == 1) {
            strip.drive(true, bit);
            strip.drive(false, bit);
        }
    }
    strip.leds().iter().take_while(|&&led| led == [1, 2, 3]).count()
}

#[test]
fn a_short_end_frame_leaves_leds_behind() {
    assert_eq!([0, 3, 4].map(|bytes| leds_lit(Chip::Apa102, bytes)), [63, 63, 64]);
    assert_eq!([3, 4, 7, 8].map(|bytes| leds_lit(Chip::Sk9822, bytes)), [0, 2, 50, 64]);
}
