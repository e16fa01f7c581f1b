//! The scanner as it is built for the iCE40, at 12 MHz.

use cellmate_sim::{designs::SensorTop, sensor::Matrix};
use fastrand::Rng;

const CYCLES_PER_MICRO: u64 = 12;
const SCAN: u64 = 512;
const DEBOUNCE: u64 = 16 * SCAN;

struct Bench {
    top: SensorTop,
    matrix: Matrix,
    cycles: u64,
}

impl Bench {
    fn new(closed: u64) -> Self {
        let mut bench = Self { top: SensorTop::default(), matrix: Matrix::default(), cycles: 0 };
        bench.matrix.closed = closed;
        bench.top.set_select_n_i(true);
        bench
    }

    fn tick(&mut self, cycles: u64) {
        for _ in 0..cycles {
            let columns = self.matrix.columns(self.cycles / CYCLES_PER_MICRO, self.top.row_n_o());
            self.top.set_column_i(columns);
            for clock in [false, true] {
                self.top.set_clk_i(clock);
                self.top.eval();
            }
            self.cycles += 1;
        }
    }

    fn wait(&mut self, micros: u64) {
        self.tick(micros * CYCLES_PER_MICRO);
    }

    /// Reads at the fastest clock that the gateware allows, and calls `between` after each byte.
    fn read(&mut self, bytes: usize, mut between: impl FnMut(&mut Self)) -> Vec<u8> {
        self.top.set_select_n_i(false);
        let read_byte = |_| {
            let byte = (0..8).fold(0, |byte, _| {
                self.tick(4);
                let bit = self.top.sdo_o();
                self.top.set_sck_i(true);
                self.tick(4);
                self.top.set_sck_i(false);
                byte << 1 | u8::from(bit)
            });
            between(self);
            byte
        };
        let read = (0..bytes).map(read_byte).collect();
        self.top.set_select_n_i(true);
        self.tick(4);
        read
    }

    fn pulse_load(&mut self) {
        self.top.set_load_i(true);
        self.tick(4);
        assert!(!self.top.done_o());
        self.top.set_load_i(false);
    }

    fn closed_in_capture(&mut self) -> u64 {
        assert!(self.top.done_o());
        !u64::from_le_bytes(self.read(8, |_| {}).try_into().unwrap())
    }

    fn closed_in_next_capture(&mut self) -> u64 {
        self.pulse_load();
        self.wait(SCAN + 1);
        self.closed_in_capture()
    }
}

#[test]
fn a_capture_is_a_byte_a_row_with_ones_for_empty_squares() {
    // a1, c1, h2 and e8.
    let mut bench = Bench::new(1 | 1 << 2 | 1 << 15 | 1 << 60);
    bench.wait(SCAN - 1);
    assert!(!bench.top.done_o());
    bench.wait(2);
    assert!(bench.top.done_o());
    assert_eq!(bench.read(8, |_| {}), [0xfa, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xef]);
}

#[test]
fn every_switch_is_read_despite_slow_wires() {
    let mut rng = Rng::with_seed(1);
    let mut bench = Bench::new(0);
    for closed in (0..6).map(|_| rng.u64(..)).flat_map(|closed| [closed, !closed]) {
        bench.matrix.closed = closed;
        bench.wait(DEBOUNCE);
        assert_eq!(bench.closed_in_next_capture(), closed);
    }
}

#[test]
fn each_square_is_debounced_alone() {
    let (bouncing, steady) = (1 << 20, 1 << 21 | 1 << 28);
    let mut bench = Bench::new(0);
    bench.wait(SCAN + 1);
    for _ in 0..3 {
        bench.matrix.closed = steady | bouncing;
        for _ in 0..12 {
            assert_eq!(bench.closed_in_next_capture() & bouncing, 0);
        }
        bench.matrix.closed = steady;
        bench.wait(2 * SCAN);
    }
    assert_eq!(bench.closed_in_next_capture(), steady);
}

#[test]
fn a_capture_waits_for_load() {
    let mut bench = Bench::new(5);
    bench.wait(SCAN + 1);
    bench.matrix.closed = 6;
    bench.wait(2 * DEBOUNCE);
    assert_eq!([bench.closed_in_capture(), bench.closed_in_capture()], [5, 5]);
    bench.top.set_load_i(true);
    bench.wait(2 * SCAN);
    assert!(!bench.top.done_o());
    assert_eq!(bench.closed_in_next_capture(), 6);
}

#[test]
fn a_capture_never_changes_while_it_is_read() {
    let mut bench = Bench::new(0);
    bench.wait(SCAN + 1);
    bench.matrix.closed = u64::MAX;
    let read = bench.read(8, |bench| {
        bench.pulse_load();
        bench.wait(DEBOUNCE / 2);
    });
    assert_eq!(read, [0xff; 8]);
    assert_eq!(bench.closed_in_next_capture(), u64::MAX);
}

#[test]
fn a_read_that_is_cut_short_starts_again() {
    let mut bench = Bench::new(0x0807_0605_0403_0201);
    bench.wait(SCAN + 1);
    bench.read(3, |_| {});
    assert_eq!(bench.closed_in_capture(), 0x0807_0605_0403_0201);
}
