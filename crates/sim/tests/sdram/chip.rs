//! The model must notice each breach of the data sheet.

use cellmate_sim::sdram::{
    Chip,
    Command::{self, *},
    Pins,
};

/// 100 MHz, at which most timings take several clocks.
const PERIOD: u64 = 10_000;
const CLOSES: u16 = 0x400;

#[derive(Default)]
struct Script {
    chip: Chip,
    now: u64,
    data: Option<u16>,
}

impl Script {
    /// Gives a command so many clocks after the last.
    fn then(&mut self, clocks: u64, command: Command, bank: u8, address: u16) -> &mut Self {
        for left in (0..clocks).rev() {
            self.now += PERIOD;
            let command = if left == 0 { command } else { Nop };
            self.chip
                .edge(self.now, Pins { command, bank, address, masked: false, data: self.data });
        }
        self
    }

    fn driving(&mut self, data: Option<u16>) -> &mut Self {
        self.data = data;
        self
    }

    fn start(&mut self) -> &mut Self {
        self.then(20_000, Precharge, 0, CLOSES);
        (0..8).fold(self, |script, _| script.then(7, Refresh, 0, 0)).then(7, LoadMode, 0, 0x022)
    }

    fn open(&mut self) -> &mut Self {
        self.start().then(2, Activate, 0, 5)
    }
}

/// Each script is sound with a gap of so many clocks, and not with one fewer.
#[test]
fn each_timing_is_held_to_the_clock() {
    type Play = fn(&mut Script, u64) -> &mut Script;
    let cases: [(&str, u64, Play); 10] = [
        ("power-up", 20_000, |s, gap| s.then(gap, Precharge, 0, CLOSES)),
        ("change of mode", 2, |s, gap| s.start().then(gap, Activate, 0, 0)),
        ("a refresh", 7, |s, gap| s.start().then(2, Refresh, 0, 0).then(gap, Activate, 0, 0)),
        ("tRCD", 3, |s, gap| s.open().then(gap, Read, 0, 0)),
        ("tRRD", 2, |s, gap| s.open().then(gap, Activate, 1, 0)),
        ("tRAS", 5, |s, gap| s.open().then(gap, Precharge, 0, 0)),
        ("tRP", 7, |s, gap| s.open().then(3, Read, 0, CLOSES).then(gap, Activate, 0, 0)),
        ("write recovery", 5, |s, gap| {
            s.open().driving(Some(1)).then(3, Write, 0, 0).then(gap, Precharge, 0, 0)
        }),
        ("cut short", 4, |s, gap| {
            s.open().then(2, Activate, 1, 0).then(3, Read, 0, CLOSES).then(gap, Read, 1, 0)
        }),
        ("both sides", 7, |s, gap| {
            s.open()
                .then(3, Read, 0, 0)
                .then(gap - 1, Nop, 0, 0)
                .driving(Some(1))
                .then(1, Write, 0, 0)
        }),
    ];
    for (breach, gap, play) in cases {
        assert_eq!(play(&mut Script::default(), gap).chip.violation(), None, "{breach}");
        let mut script = Script::default();
        let found = play(&mut script, gap - 1).chip.violation();
        assert!(found.is_some_and(|found| found.contains(breach)), "{breach}: {found:?}");
    }
}

#[test]
fn a_wrong_order_or_a_missed_refresh_is_noticed() {
    type Play = fn(&mut Script) -> &mut Script;
    let cases: [(&str, Play); 6] = [
        ("start-up", |s| s.then(20_000, Precharge, 0, CLOSES).then(3, Activate, 0, 0)),
        ("a row is open", |s| s.open().then(9, Refresh, 0, 0)),
        ("no row is open", |s| s.open().then(9, Read, 1, 0)),
        ("nobody drives", |s| s.open().then(3, Write, 0, 0)),
        ("tRAS", |s| s.open().then(10_001, Precharge, 0, 0)),
        ("overdue", |s| (0..8192).fold(s.start(), |s, _| s.then(790, Refresh, 0, 0))),
    ];
    for (breach, play) in cases {
        let mut script = Script::default();
        let found = play(&mut script).chip.violation();
        assert!(found.is_some_and(|found| found.contains(breach)), "{breach}: {found:?}");
    }
}
