//! Sets up the simulated console, its cores and its records.

mod cores;
mod lcd;
mod live;
mod memory;
mod opening;
mod script;

use cellmate_engine::backend::Backend;
use cellmate_sim::console::Console;

use super::Args;
use cores::{Pace, Wiring};
use opening::Opening;
use script::Script;

pub fn run(args: &Args, backend: &Backend) -> anyhow::Result<()> {
    let Opening { records, memory, snapshot, setup, starts } = Opening::new(args)?;
    let read = |path| Script::read(path, setup, args.files.store());
    let script = args.script.as_deref().map(read).transpose()?;
    let pace = if script.is_some() { Pace::Lockstep } else { Pace::Threads };

    let mut console = Console::new(Wiring::new(backend, pace, records, memory)?);
    console.restore(snapshot);
    if starts {
        console.start(setup);
    }
    match script {
        Some(script) => {
            console.cores.records.save_first()?;
            script.run(&mut console)
        }
        None if args.benchmark => live::benchmark(console),
        None => live::play(console),
    }
}
