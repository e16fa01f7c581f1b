//! The gateware, at the memory port. Every cycle fails on a breach of the chip's rules.

use std::collections::{HashMap, VecDeque};

use cellmate_sim::{
    memory::Memory,
    sdram::{Flaws, Sdram},
};
use fastrand::Rng;

const WORDS: u32 = 1 << 22;

/// A read, or with data a write.
type Access = (u32, Option<u64>);

/// Offers each access as soon as it can. Returns the reads' answers, and the cycles in all.
fn run(sdram: &mut Sdram, accesses: &[Access]) -> (Vec<u64>, u64) {
    let reads = accesses.iter().filter(|(_, data)| data.is_none()).count();
    let (mut waiting, mut answers, start) = (VecDeque::from_iter(accesses), vec![], sdram.cycles());
    while !waiting.is_empty() || answers.len() < reads {
        let request = waiting.front().map_or([0; 3], |&&(address, data)| {
            let word = data.unwrap_or_default();
            [word as u32, (word >> 32) as u32, 1 << 23 | u32::from(data.is_some()) << 22 | address]
        });
        let [low, high, flags] = sdram.cycle(request);
        if flags & 2 != 0 {
            waiting.pop_front();
        }
        answers.extend((flags & 1 != 0).then_some(u64::from(low) | u64::from(high) << 32));
        assert!(sdram.cycles() - start < 200 + 20 * accesses.len() as u64, "it hangs");
    }
    (answers, sdram.cycles() - start)
}

/// The port's `bits` and `failed`.
fn state(sdram: &mut Sdram) -> (u32, bool) {
    let [_, _, flags] = sdram.cycle([0; 3]);
    (flags >> 2 & 31, flags >> 7 != 0)
}

/// Reads and writes of a few words all over the memory, with every clash of banks.
fn keeps_what_is_written(sdram: &mut Sdram, count: usize) {
    let mut random = Rng::with_seed(1);
    let places = Vec::from_iter((0..200).map(|_| random.u32(..WORDS)));
    let mut words = HashMap::new();
    let (mut accesses, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let address = *random.choice(&places).unwrap();
        match words.get(&address).filter(|_| random.bool()) {
            Some(&word) => {
                accesses.push((address, None));
                expected.push(word);
            }
            None => {
                words.insert(address, random.u64(..));
                accesses.push((address, Some(words[&address])));
            }
        }
    }
    assert!(run(sdram, &accesses).0 == expected);
}

#[test]
fn it_keeps_its_words_and_its_refresh_under_full_load() {
    let mut sdram = Sdram::default();
    let started = sdram.cycles();
    println!("start-up took {started} cycles");
    assert_eq!(state(&mut sdram), (22, false));
    keeps_what_is_written(&mut sdram, 600_000);
    // More than a whole period of refresh.
    assert!(sdram.cycles() - started > 64 * 45_000);
}

#[test]
fn banks_overlap_and_a_read_takes_nine_cycles() {
    let mut sdram = Sdram::default();
    let mut cycles =
        |step: u32| run(&mut sdram, &Vec::from_iter((0..1000).map(|index| (index * step, None)))).1;
    let (across_banks, in_one_bank) = (cycles(1), cycles(4));
    assert!(across_banks < 4300 && in_one_bank > 6000, "{across_banks}, {in_one_bank}");
    let quickest = (0..10).map(|address| run(&mut sdram, &[(address, None)]).1).min();
    assert_eq!(quickest, Some(9));
}

#[test]
fn every_start_wipes_what_the_core_would_believe() {
    let mut sdram = Sdram::default();
    let places = Vec::from_iter((0..WORDS).step_by(1021).chain([WORDS - 1]));
    let accesses = |data| Vec::from_iter(places.iter().map(|&address| (address, data)));
    let is_wiped = |words: &[u64]| words.iter().all(|&word| word as u16 == 0);
    let (first, _) = run(&mut sdram, &accesses(None));
    assert!(is_wiped(&first) && first.iter().any(|&word| word != 0), "the rest is noise");

    run(&mut sdram, &accesses(Some(u64::MAX)));
    // The button is held for longer than the chip could go without refresh.
    sdram.restart(70 * 45_000);
    assert!(is_wiped(&run(&mut sdram, &accesses(None)).0));
}

#[test]
fn it_finds_its_phase_on_a_slow_board() {
    // The first needs a rising edge, and the second a later falling one.
    for nanoseconds in [10, 25] {
        let mut flaws = Flaws::default();
        flaws.extra_delay = 1000 * nanoseconds;
        let mut sdram = Sdram::started(flaws);
        assert_eq!(state(&mut sdram), (22, false), "{nanoseconds} ns");
        keeps_what_is_written(&mut sdram, 5000);
    }
}

#[test]
fn any_dead_line_fails_the_test_and_leaves_no_memory() {
    let data = (0..16).map(|line| (1 << line, 0, 0));
    let addresses = (0..13).map(|line| (0, 1 << line, 0));
    for flaw in data.chain(addresses).chain([(0, 0, 200_000)]) {
        let mut flaws = Flaws::default();
        (flaws.dead_data_lines, flaws.dead_address_lines, flaws.extra_delay) = flaw;
        assert_eq!(state(&mut Sdram::started(flaws)), (0, true), "{flaws:?}");
    }
}
