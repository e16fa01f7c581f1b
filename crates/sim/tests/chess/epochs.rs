//! Clearing the table's memory, which goes by epochs that come round again.

use cellmate_link::{
    Core,
    chess::{Build, Command, Configuration, Reply},
};
use cellmate_model::chess::{ChessModel, ask};
use cellmate_sim::{
    designs::SmallChess,
    memory::{FromMemory, Memory, ToMemory},
    port::Simulated,
    sdram::Sdram,
};

const EPOCHS: usize = 1024;

/// The least of an SDRAM that a core accepts, which is the quickest to scrub.
#[derive(Default)]
struct Small(Sdram);

impl Memory for Small {
    fn cycle(&mut self, request: ToMemory) -> FromMemory {
        let [low, high, flags] = self.0.cycle(request);
        [low, high, flags & 3 | u32::from(Build::MIN_MEMORY_BITS) << 2]
    }
}

fn forgets_for_good(core: &mut dyn Core) -> Vec<Reply> {
    let search = Command::Search { first_depth: 1, last_depth: 8 };
    let fresh = ask(core, search);
    (0..EPOCHS).for_each(|_| drop(ask(core, Command::ClearTables)));
    assert_eq!(ask(core, search), fresh);
    fresh
}

#[test]
fn nothing_is_left_when_an_epoch_comes_again() {
    let configuration = Configuration { table_bits: 8, network_width: 8 };
    assert_eq!(
        forgets_for_good(&mut Simulated::<SmallChess, Small>::default()),
        forgets_for_good(&mut ChessModel::of(Build::new(configuration, Build::MIN_MEMORY_BITS)))
    );
    forgets_for_good(&mut ChessModel::default());
}
