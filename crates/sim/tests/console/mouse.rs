//! The PS/2 host alone, on a clock of 1 MHz, against a mouse at real speed.

use std::time::Duration;

use cellmate_sim::{
    console::{Buttons, Damage, Mouse, Packet},
    designs::Ps2Mouse,
};

const GAP: Duration = Duration::from_millis(5);

/// Reset, the three rates that wake a wheel, identify, and enable.
const START_UP: [u8; 9] = [0xff, 0xf3, 200, 0xf3, 100, 0xf3, 80, 0xf2, 0xf4];

/// Right, up and the buttons.
type Report = (i32, i32, u8);

struct Bench {
    host: Ps2Mouse,
    mouse: Mouse,
    cycles: u64,
    /// The wheel's notches in each report.
    notches: Vec<i8>,
}

impl Bench {
    fn new(prepare: impl FnOnce(&mut Mouse)) -> Self {
        let mut bench = Self {
            host: Ps2Mouse::default(),
            mouse: Mouse::new(1_000_000),
            cycles: 0,
            notches: Vec::new(),
        };
        prepare(&mut bench.mouse);
        bench.host.set_rst_i(true);
        bench.run(Duration::from_micros(5));
        bench.host.set_rst_i(false);
        bench
    }

    fn enabled() -> Self {
        let mut bench = Self::new(|_| {});
        bench.run_ms(40);
        assert_eq!(bench.mouse.commands(), START_UP);
        bench
    }

    fn with_wheel() -> Self {
        let mut bench = Self::new(|mouse| *mouse = Mouse::with_wheel(1_000_000));
        bench.run_ms(40);
        bench
    }

    fn run(&mut self, time: Duration) -> Vec<Report> {
        let host = &mut self.host;
        let signed = |bits: u16| i32::from(bits) << 23 >> 23;
        let cycle = |_| {
            let (clock, data) = self.mouse.tick(host.ps2_clk_low_o(), host.ps2_data_low_o());
            self.cycles += 1;
            host.set_tick_i(self.cycles.is_multiple_of(32));
            host.set_ps2_clk_i(clock);
            host.set_ps2_data_i(data);
            for level in [false, true] {
                host.set_clk_i(level);
                host.eval();
            }
            self.notches.extend(host.packet_o().then(|| (host.wheel_o() as i8) << 4 >> 4));
            host.packet_o().then(|| (signed(host.right_o()), signed(host.up_o()), host.buttons_o()))
        };
        (0..time.as_micros()).filter_map(cycle).collect()
    }

    fn run_ms(&mut self, milliseconds: u64) -> Vec<Report> {
        self.run(Duration::from_millis(milliseconds))
    }

    fn send(&mut self, right: i32, up: i32, buttons: Buttons) {
        self.mouse.send(Packet { right, up, buttons });
    }
}

#[test]
fn motion_buttons_and_overflow_at_both_ends_of_the_clock_range() {
    for bit in [60, 100] {
        let mut bench = Bench::enabled();
        bench.mouse.set_bit_time(Duration::from_micros(bit));
        bench.send(255, -256, Buttons::LEFT);
        bench.send(-1, 1, Buttons::RIGHT);
        bench.send(300, -300, Buttons::MIDDLE);
        bench.send(-257, 256, Buttons::NONE);
        assert_eq!(bench.run_ms(20), [(255, -256, 1), (-1, 1, 2), (255, -256, 4), (-256, 255, 0)]);
    }
}

#[test]
fn unanswered_resets_are_tried_again() {
    let mut bench = Bench::new(|mouse| mouse.ignore_commands(3));
    bench.send(1, 2, Buttons::NONE);
    assert_eq!(bench.run_ms(300).last(), Some(&(1, 2, 0)));
    assert_eq!(bench.mouse.commands(), [&[0xff; 3][..], &START_UP].concat());
}

#[test]
fn a_mouse_can_be_plugged_in_late_and_again() {
    let mut bench = Bench::new(Mouse::unplug);
    for unplugged_ms in [200, 5] {
        bench.run_ms(unplugged_ms);
        bench.mouse.plug_in();
        bench.send(7, 0, Buttons::LEFT);
        let reports = bench.run_ms(100);
        assert_eq!(reports[reports.len() - 2..], [(0, 0, 0), (7, 0, 1)]);
        bench.send(1, 1, Buttons::LEFT);
        bench.run_ms(1);
        bench.mouse.unplug();
    }
}

#[test]
fn a_resting_mouse_keeps_its_button_and_a_pulled_one_lets_go() {
    let mut bench = Bench::enabled();
    bench.send(0, 0, Buttons::LEFT);
    assert_eq!(bench.run_ms(1100), [(0, 0, 1)]);
    bench.mouse.unplug();
    assert_eq!(bench.run_ms(1100).first(), Some(&(0, 0, 0)));
}

#[test]
fn a_packet_that_starts_like_a_greeting_is_a_packet() {
    let mut bench = Bench::enabled();
    bench.send(0, -300, Buttons::RIGHT);
    assert_eq!(bench.run_ms(20), [(0, -256, 2)]);
    assert_eq!(bench.mouse.commands(), START_UP);
}

#[test]
fn a_wheel_is_switched_on_and_read_where_there_is_one() {
    for (mut bench, wanted) in [(Bench::with_wheel(), [-8, 7, 0]), (Bench::enabled(), [0; 3])] {
        bench.notches.clear();
        for notches in [-8, 7, 0] {
            bench.mouse.roll(Packet { right: 5, up: -6, buttons: Buttons::LEFT }, notches);
        }
        assert_eq!(bench.run_ms(20), [(5, -6, 1); 3]);
        assert_eq!(bench.notches, wanted);
    }
}

#[test]
fn any_one_fault_loses_only_its_own_packet() {
    [Bench::enabled(), Bench::with_wheel()].into_iter().for_each(survives_each_fault);
}

fn survives_each_fault(mut bench: Bench) {
    let bits = (0..33)
        .flat_map(|at| [Damage::FlippedBit(at), Damage::LostBit(at), Damage::DoubledBit(at)]);
    for damage in bits.chain((0..3).map(Damage::LostByte)) {
        bench.mouse.send_damaged(Packet { right: 77, up: -90, buttons: Buttons::LEFT }, damage);
        bench.mouse.rest(GAP);
        bench.send(3, 4, Buttons::NONE);
        let mut reports = bench.run_ms(15);
        // The last byte can pass its checks before the extra clock pulse shows.
        if matches!(damage, Damage::DoubledBit(22..)) && reports.len() == 2 {
            reports.remove(0);
        }
        assert_eq!(reports, [(3, 4, 0)], "{damage:?}");
    }
}
