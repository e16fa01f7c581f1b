//! The driver of the scanner gateware, hw/io/cm_sensor_reader.sv.

use embedded_hal::{
    digital::{InputPin, OutputPin},
    spi::SpiBus,
};
use shakmaty::Bitboard;

use crate::BusError;

/// The clock for the scanner's bus, in mode 0.
pub const SCANNER_SPI_HZ: u32 = 250_000;

/// The scanner's wires. `select` must start high and `load` low.
pub struct Scanner<Spi, Select, Done, Load> {
    spi: Spi,
    select: Select,
    done: Done,
    load: Load,
    loading: bool,
}

/// A source of captures, so that the loop need not name the scanner's four wires.
pub trait Capture {
    /// The occupied squares, if a new capture is ready. It never waits.
    fn capture(&mut self) -> Result<Option<Bitboard>, BusError>;
}

impl<Spi, Select, Done, Load> Scanner<Spi, Select, Done, Load> {
    pub fn new(spi: Spi, select: Select, done: Done, load: Load) -> Self {
        Self { spi, select, done, load, loading: false }
    }
}

impl<Spi: SpiBus, Select: OutputPin, Done: InputPin, Load: OutputPin> Capture
    for Scanner<Spi, Select, Done, Load>
{
    fn capture(&mut self) -> Result<Option<Bitboard>, BusError> {
        let done = self.done.is_high().or(Err(BusError))?;
        if self.loading {
            // `load` stays high until `done` has fallen, so no capture is read twice.
            self.loading = done;
            self.load.set_state(done.into()).or(Err(BusError))?;
            return Ok(None);
        }
        if !done {
            return Ok(None);
        }
        let mut rows = [0; 8];
        self.select.set_low().or(Err(BusError))?;
        let read = self.spi.read(&mut rows).and_then(|()| self.spi.flush());
        self.select.set_high().or(Err(BusError))?;
        read.or(Err(BusError))?;
        self.load.set_high().or(Err(BusError))?;
        self.loading = true;
        Ok(Some(!Bitboard(u64::from_le_bytes(rows))))
    }
}
