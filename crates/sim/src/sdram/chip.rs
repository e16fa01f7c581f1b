//! An SDR SDRAM at its pins, as strict as the slowest part that our boards carry. Time is in
//! picoseconds. docs/sdram.md gives the timings' sources.

use std::collections::VecDeque;

const NANOSECOND: u64 = 1000;

const POWER_UP: u64 = 200_000 * NANOSECOND;
const REFRESH_PERIOD: u64 = 64_000_000 * NANOSECOND;
const T_CK: u64 = 10 * NANOSECOND;
const T_RCD: u64 = 21 * NANOSECOND;
const T_RP: u64 = 21 * NANOSECOND;
const T_RAS: u64 = 45 * NANOSECOND;
const T_RAS_MAX: u64 = 100_000 * NANOSECOND;
const T_RC: u64 = 67_500;
const T_RRD: u64 = 15 * NANOSECOND;
const T_RFC: u64 = 70 * NANOSECOND;
const T_AC: u64 = 6_500;
const T_OH: u64 = 2_500;

/// In clocks.
const WRITE_RECOVERY: u64 = 2;
const MODE_DELAY: u64 = 2;
const BURST: u64 = 4;
const START_UP_REFRESHES: usize = 8;

/// The one mode that it models: a CAS latency of 2, and sequential bursts of four.
const MODE: u16 = 0x022;

const ROWS: usize = 8192;
const COLUMNS: usize = 512;

/// What the FPGA drives. CKE is high and CS# low.
#[derive(Clone, Copy, Debug)]
pub struct Pins {
    pub command: Command,
    pub bank: u8,
    pub address: u16,
    pub masked: bool,
    pub data: Option<u16>,
}

/// What RAS#, CAS# and WE# spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    LoadMode,
    Refresh,
    Precharge,
    Activate,
    Write,
    Read,
    Terminate,
    Nop,
}

impl Pins {
    /// Reads the gateware's `to_sdram_t`.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        use Command::*;
        let commands = [LoadMode, Refresh, Precharge, Activate, Write, Read, Terminate, Nop];
        Self {
            command: commands[(bits >> 33 & 7) as usize],
            bank: (bits >> 31 & 3) as u8,
            address: (bits >> 18) as u16 & 0x1fff,
            masked: bits >> 17 & 1 != 0,
            data: (bits >> 16 & 1 != 0).then_some(bits as u16),
        }
    }

    /// A10: all banks, or a burst that closes its row.
    fn precharges(self) -> bool {
        self.address & 0x400 != 0
    }
}

/// What a board may have wrong.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Flaws {
    /// Lines that stay low.
    pub dead_data_lines: u16,
    pub dead_address_lines: u16,
    /// Added to the time that signals take to the chip and back.
    pub extra_delay: u64,
}

#[derive(Clone, Copy, Default)]
struct Bank {
    row: Option<usize>,
    activated: u64,
    /// When its last precharge began, or will begin.
    precharged: u64,
    /// The earliest that the last write allows a precharge.
    recovered: u64,
}

#[derive(Clone, Copy)]
struct Burst {
    writes: bool,
    closes: bool,
    bank: usize,
    first: usize,
    done: usize,
}

/// A word that the chip drives, and when it is sound at the chip's pins.
#[derive(Clone, Copy)]
struct Output {
    word: u16,
    from: u64,
    until: u64,
}

/// The chip from the moment of power-up, when it is full of noise.
pub struct Chip {
    pub flaws: Flaws,
    /// Each is kept as its difference from the noise.
    words: Vec<u16>,
    banks: [Bank; 4],
    burst: Option<Burst>,
    outputs: VecDeque<Output>,
    has_mode: bool,
    all_precharged: bool,
    /// When each of the last refreshes was, oldest first. All rows count as fresh at the first.
    refreshes: VecDeque<u64>,
    refresh_count: usize,
    busy_until: u64,
    now: u64,
    period: u64,
    /// From the FPGA's clock to the chip's, plus from the chip's data to the FPGA's registers.
    round_trip: u64,
    violation: Option<String>,
}

impl Default for Chip {
    fn default() -> Self {
        Self {
            flaws: Flaws::default(),
            words: vec![0; 4 * ROWS * COLUMNS],
            banks: Default::default(),
            burst: None,
            outputs: VecDeque::new(),
            has_mode: false,
            all_precharged: false,
            refreshes: VecDeque::new(),
            refresh_count: 0,
            busy_until: POWER_UP,
            now: 0,
            period: 0,
            round_trip: 7 * NANOSECOND,
            violation: None,
        }
    }
}

#[inline]
fn noise(seed: u64) -> u16 {
    let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 48) as u16
}

type Checked = Result<(), &'static str>;

#[inline]
fn need(holds: bool, breach: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(breach) }
}

impl Chip {
    /// The first breach of the data sheet, if there was one.
    pub fn violation(&self) -> Option<&str> {
        self.violation.as_deref()
    }

    /// The data lines as the FPGA's registers find them: noise, unless a word is sound just then.
    #[inline]
    pub fn data(&self, now: u64) -> u16 {
        let at = now.saturating_sub(self.round_trip + self.flaws.extra_delay);
        let sound = self.outputs.iter().find(|output| (output.from..output.until).contains(&at));
        sound.map_or_else(|| noise(now), |output| output.word) & !self.flaws.dead_data_lines
    }

    /// A rising edge of its clock.
    #[inline]
    pub fn edge(&mut self, now: u64, pins: Pins) {
        (self.period, self.now) = (now - self.now, now);
        if let Err(breach) = self.obey(pins).and_then(|()| self.transfer(pins)) {
            self.violation.get_or_insert_with(|| format!("{breach}, at {now} ps: {pins:?}"));
        }
    }

    #[inline]
    fn obey(&mut self, pins: Pins) -> Checked {
        let now = self.now;
        let oldest = self.refreshes.front();
        need(oldest.is_none_or(|oldest| now - oldest <= REFRESH_PERIOD), "a refresh is overdue")?;
        if pins.command == Command::Nop {
            return Ok(());
        }
        need(self.period >= T_CK, "tCK")?;
        need(now >= self.busy_until, "a command during power-up, a refresh or a change of mode")?;
        match pins.command {
            Command::Activate => self.activate(pins),
            Command::Read | Command::Write => self.start_burst(pins),
            Command::Precharge => {
                self.all_precharged |= pins.precharges();
                let mut chosen = (0..4).filter(|&bank| pins.precharges() || bank == pins.bank);
                need(self.burst.is_none(), "a precharge during a burst")?;
                chosen.try_for_each(|bank| self.precharge(bank.into(), now))
            }
            Command::Refresh => {
                self.need_idle()?;
                self.busy_until = now + T_RFC;
                self.refresh_count += 1;
                if self.refreshes.pop_front().is_none() {
                    self.refreshes.resize(ROWS - 1, now);
                }
                self.refreshes.push_back(now);
                Ok(())
            }
            Command::LoadMode => {
                self.need_idle()?;
                (self.has_mode, self.busy_until) = (true, now + MODE_DELAY * self.period);
                need(pins.address == MODE && pins.bank == 0, "a mode that is not modelled")
            }
            Command::Terminate | Command::Nop => Err("a command that is not modelled"),
        }
    }

    fn need_idle(&self) -> Checked {
        need(self.all_precharged, "start-up must begin with a precharge of all banks")?;
        need(self.banks.iter().all(|bank| bank.row.is_none()), "a row is open")?;
        need(self.banks.iter().all(|bank| self.now >= bank.precharged + T_RP), "tRP")
    }

    fn activate(&mut self, pins: Pins) -> Checked {
        let now = self.now;
        need(self.has_mode && self.refresh_count >= START_UP_REFRESHES, "start-up is not done")?;
        need(self.banks.iter().all(|bank| now >= bank.activated + T_RRD), "tRRD")?;
        let bank = &mut self.banks[usize::from(pins.bank)];
        need(bank.row.is_none(), "a row is open")?;
        need(now >= bank.precharged + T_RP, "tRP")?;
        need(now >= bank.activated + T_RC, "tRC")?;
        bank.row = Some((pins.address & !self.flaws.dead_address_lines).into());
        bank.activated = now;
        Ok(())
    }

    fn precharge(&mut self, bank: usize, at: u64) -> Checked {
        let bank = &mut self.banks[bank];
        bank.precharged = bank.precharged.max(at);
        if bank.row.take().is_some() {
            need((T_RAS..=T_RAS_MAX).contains(&(at - bank.activated)), "tRAS")?;
        }
        need(at >= bank.recovered, "write recovery")
    }

    #[inline]
    fn start_burst(&mut self, pins: Pins) -> Checked {
        let (bank, writes) = (usize::from(pins.bank), pins.command == Command::Write);
        let row = self.banks[bank].row.ok_or("no row is open")?;
        need(self.now >= self.banks[bank].activated + T_RCD, "tRCD")?;
        // Not every part allows that.
        need(self.burst.is_none_or(|burst| !burst.closes), "a closing burst is cut short")?;
        let column = usize::from(pins.address & !self.flaws.dead_address_lines) % COLUMNS;
        let (first, closes) = ((row * 4 + bank) * COLUMNS + column, pins.precharges());
        self.burst = Some(Burst { writes, closes, bank, first, done: 0 });
        let clocks = if writes { BURST - 1 + WRITE_RECOVERY } else { BURST };
        if closes { self.precharge(bank, self.now + clocks * self.period) } else { Ok(()) }
    }

    /// Moves one word of a burst.
    #[inline]
    fn transfer(&mut self, pins: Pins) -> Checked {
        let (now, period) = (self.now, self.period);
        // The FPGA drives from half a clock before this edge, and the chip lets go within tAC.
        let released = self.outputs.back().map_or(0, |last| last.until - T_OH + T_AC);
        need(pins.data.is_none() || released + period / 2 <= now, "both sides drive the data")?;
        while self.outputs.front().is_some_and(|output| output.until + 4 * period < now) {
            self.outputs.pop_front();
        }

        let Some(burst) = self.burst else { return Ok(()) };
        let place = burst.first & !3 | (burst.first + burst.done) & 3;
        self.burst = (burst.done < 3).then_some(Burst { done: burst.done + 1, ..burst });
        if pins.masked {
            return Ok(());
        }
        if burst.writes {
            let word = pins.data.ok_or("nobody drives a write's data")?;
            self.words[place] = word ^ noise(place as u64);
            self.banks[burst.bank].recovered = now + WRITE_RECOVERY * period;
        } else {
            let word = self.words[place] ^ noise(place as u64);
            let launched = now + period;
            self.outputs.push_back(Output {
                word,
                from: launched + T_AC,
                until: launched + period + T_OH,
            });
        }
        Ok(())
    }
}
