//! A monitor that knows only 640x480 at 60 Hz, and checks every clock of it.

use std::ops::Range;

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 480;

const LINE_CLOCKS: usize = 800;
const FRAME_LINES: usize = 525;
const HSYNC_PULSE: Range<usize> = 656..752;
const VSYNC_PULSE: Range<usize> = 490..492;

const COLOUR: u16 = 0xfff;
const HSYNC: u16 = 1 << 12;
const VSYNC: u16 = 1 << 13;

/// The first clock at which the signal broke the standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the video signal is wrong at clock {x} of line {y}: {cause}")]
pub struct SyncError {
    pub x: usize,
    pub y: usize,
    pub cause: &'static str,
}

/// Reads a picture from VGA pins. It locks on to the first vertical pulse, and from then on
/// expects every pulse exactly in its place and black outside the picture.
pub struct Monitor {
    line: [u16; LINE_CLOCKS],
    x: usize,
    /// `None` until the monitor has locked on.
    y: Option<usize>,
    vsync_was_high: bool,
    scanning: Vec<u32>,
    picture: Vec<u32>,
    frames: u64,
    error: Option<SyncError>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            line: [0; LINE_CLOCKS],
            x: 0,
            y: None,
            vsync_was_high: false,
            scanning: vec![0; WIDTH * HEIGHT],
            picture: vec![0; WIDTH * HEIGHT],
            frames: 0,
            error: None,
        }
    }
}

impl Monitor {
    /// Takes one pixel clock: blue, green and red in bits 0-11, then hsync and vsync. Higher bits
    /// are ignored.
    #[inline]
    pub fn sample(&mut self, pins: u16) {
        let Some(y) = self.y else { return self.seek(pins) };
        self.line[self.x] = pins;
        self.x += 1;
        if self.x == LINE_CLOCKS {
            self.finish_line(y);
        }
    }

    /// The number of whole frames seen.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The last whole frame, as rows of `0x00RRGGBB`.
    pub fn picture(&self) -> &[u32] {
        &self.picture
    }

    pub fn check(&self) -> Result<(), SyncError> {
        self.error.map_or(Ok(()), Err)
    }

    fn seek(&mut self, pins: u16) {
        let high = pins & VSYNC != 0;
        if std::mem::replace(&mut self.vsync_was_high, high) && !high {
            (self.line[0], self.x, self.y) = (pins, 1, Some(VSYNC_PULSE.start));
        }
    }

    fn finish_line(&mut self, y: usize) {
        let idle = if VSYNC_PULSE.contains(&y) { HSYNC } else { HSYNC | VSYNC };
        let lit = if y < HEIGHT { COLOUR } else { 0 };
        for (clocks, expected, free) in [
            (0..WIDTH, idle, lit),
            (WIDTH..HSYNC_PULSE.start, idle, 0),
            (HSYNC_PULSE, idle & !HSYNC, 0),
            (HSYNC_PULSE.end..LINE_CLOCKS, idle, 0),
        ] {
            let wrong = |pins: u16| (pins ^ expected) & (VSYNC | HSYNC | COLOUR) & !free;
            let all = self.line[clocks.clone()].iter().fold(0, |bits, &pins| bits | wrong(pins));
            if all != 0 && self.error.is_none() {
                let x = clocks.into_iter().find(|&x| wrong(self.line[x]) != 0).unwrap_or(0);
                let cause = match wrong(self.line[x]) {
                    VSYNC.. => "vsync is out of place",
                    HSYNC.. => "hsync is out of place",
                    _ => "there is colour in the blanking",
                };
                self.error = Some(SyncError { x, y, cause });
            }
        }

        if y < HEIGHT {
            for (pixel, &pins) in self.scanning[y * WIDTH..][..WIDTH].iter_mut().zip(&self.line) {
                let pins = u32::from(pins);
                *pixel = ((pins & 0xf00) << 8 | (pins & 0xf0) << 4 | pins & 0xf) * 0x11;
            }
        }
        if y == HEIGHT - 1 {
            std::mem::swap(&mut self.scanning, &mut self.picture);
            self.frames += 1;
        }
        (self.x, self.y) = (0, Some((y + 1) % FRAME_LINES));
    }
}
