//! Lockstep for as long as one likes, with everything left to chance.

use cellmate_engine::chess::convert::move_from_link;
use cellmate_link::chess::{Build, Command, MAX_DEPTH, MAX_SKILL, Register, Reply};
use cellmate_model::chess::ChessModel;
use cellmate_sim::memory::Memory;
use fastrand::Rng;
use shakmaty::Position;

use crate::{lockstep::varied_positions, pair::Pair, ragged::Ragged};

/// Stretches of games on one core, with its table kept. Returns their nodes.
fn play<Behind: Memory>(mut pair: Pair<Behind>, random: &mut Rng) -> u64 {
    let mut nodes = 0;
    for mut now in varied_positions(16, random.u64(..)) {
        pair.scramble_knobs(random.choice([6, 20, 255]).unwrap(), random);
        let most = Build::ENGINE.searches;
        pair.set_searches(if random.bool() { most } else { random.u8(1..=most) });
        let bits = random.u64(..=2 * u64::from(Build::MAX_MEMORY_BITS));
        pair.set_memory_bits(bits.min(Build::MAX_MEMORY_BITS.into()));
        pair.write(Register::Skill, random.u8(..8 * MAX_SKILL).min(MAX_SKILL).into());
        pair.write(Register::Seed, random.u32(..).into());
        pair.set(&now);
        for _ in 0..random.u8(1..12) {
            let limit = 1 << random.u8(6..18);
            pair.write(Register::SoftNodeLimit, random.u64(..4 * limit));
            let found = pair.search(MAX_DEPTH, random.u64(1..limit));
            nodes += found.nodes;
            let best = move_from_link(found.best, &now).unwrap();
            pair.commit(best);
            now.play_unchecked(best);
            if now.is_game_over() {
                break;
            }
        }
        assert!(matches!(pair.ask(Command::TakeBack), Reply::Played(_)));
        pair.ask(Command::Evaluate);
    }
    nodes
}

#[test]
#[ignore = "takes as long as SOAK_NODES asks"]
fn soak() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (mut seed, wanted, mut nodes) = (number("SOAK_SEED", 1), number("SOAK_NODES", 1), 0);
    while nodes < wanted {
        let mut random = Rng::with_seed(seed);
        nodes += if seed % 4 == 0 {
            let memory = Ragged::new(Build::MAX_MEMORY_BITS, seed);
            play(Pair::with_memory(memory, ChessModel::default()), &mut random)
        } else {
            play(Pair::new(), &mut random)
        };
        println!("seed {seed}: {nodes} nodes so far, all the same");
        seed += 1;
    }
}
