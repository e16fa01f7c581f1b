//! The driver of 64 APA102 or SK9822 LEDs.

use embedded_hal::spi::SpiBus;

use crate::{BusError, Settings, settings::IDLE_MILLIAMPS};

/// The clock for the strip's bus, in mode 0.
pub const STRIP_SPI_HZ: u32 = 2_000_000;

const LEDS: usize = 64;
/// What each colour of one LED draws at its brightest.
const CHANNEL_MILLIAMPS: u32 = 20;

const START_FRAME: [u8; 4] = [0; 4];
/// Colours are dimmed by their own PWM, because the APA102's brightness field flickers.
const FULL_BRIGHTNESS: u8 = 0xff;
/// Four bytes latch an SK9822, and the rest make up the half clock that each LED delays the data.
const END_FRAME: [u8; 4 + LEDS.div_ceil(16)] = [0; _];

/// Red, green and blue for each square, from a1 along the ranks.
pub type Frame = [[u8; 3]; LEDS];

pub struct Strip<Spi>(pub Spi);

impl<Spi: SpiBus> Strip<Spi> {
    pub fn show(&mut self, frame: &Frame, settings: &Settings) -> Result<(), BusError> {
        let level = level(frame, settings);
        let leds: [[u8; 4]; LEDS] = core::array::from_fn(|led| {
            let colour = frame[settings.wiring.square(led)];
            let dim = |channel: usize| ((u32::from(colour[channel]) * level) >> 8) as u8;
            let [first, second, third] = settings.order.channels().map(dim);
            [FULL_BRIGHTNESS, first, second, third]
        });
        let parts = [&START_FRAME[..], leds.as_flattened(), &END_FRAME];
        parts
            .into_iter()
            .try_for_each(|part| self.0.write(part))
            .and_then(|()| self.0.flush())
            .or(Err(BusError))
    }
}

/// The frame's scale in 256ths: the brightness, or less if that would pass the current limit.
fn level(frame: &Frame, settings: &Settings) -> u32 {
    let steps: u32 = frame.as_flattened().iter().map(|&channel| u32::from(channel)).sum();
    let spare = u32::from(settings.milliamps).saturating_sub(IDLE_MILLIAMPS);
    let allowed_steps = spare * 255 / CHANNEL_MILLIAMPS;
    let within_limit = (allowed_steps * 256).checked_div(steps).unwrap_or(256);
    within_limit.min(u32::from(settings.brightness) * 256 / 100)
}
