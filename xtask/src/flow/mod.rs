//! Lint, synthesis and routing, driven by the `NAME.target.toml` files under hw/.

mod device;
mod harness;
mod lint;
mod netlist;
mod report;
mod route;
mod synth;
mod target;
mod tool;

use target::Target;

#[derive(clap::Subcommand)]
pub enum Task {
    /// List the targets
    Targets,
    /// Check one target, or all, with Verilator, and with Yosys for latches and loops
    #[command(after_help = "Example: cargo xtask lint ulx3s")]
    Lint {
        target: Option<String>,
        /// Leave out Yosys
        #[arg(long)]
        quick: bool,
    },
    /// Synthesize a target, and print its size by module
    #[command(after_help = "Example: cargo xtask synth core --set TableBits=12")]
    Synth {
        #[command(flatten)]
        choice: Choice,
        /// Optimise across modules, as `route` does, and print only the total
        #[arg(long)]
        flat: bool,
    },
    /// Place and route a target into build/TARGET/; one with pins also gets its bitstream
    #[command(after_help = "Example: cargo xtask route ulx3s --set CoreMhz=45 --seed 2")]
    Route {
        #[command(flatten)]
        choice: Choice,
        /// The placer's seed, in place of the target's
        #[arg(long)]
        seed: Option<u32>,
        /// More arguments for nextpnr
        #[arg(last = true)]
        nextpnr: Vec<String>,
    },
}

/// A target, and changes to it.
#[derive(clap::Args)]
pub struct Choice {
    target: String,
    /// Change one of the target's parameters
    #[arg(long, value_name = "NAME=NUMBER")]
    set: Vec<String>,
}

impl Choice {
    fn load(&self) -> anyhow::Result<Target> {
        let mut target = Target::named(&self.target)?;
        self.set.iter().try_for_each(|change| target.set(change))?;
        Ok(target)
    }
}

pub fn run(task: Task) -> anyhow::Result<()> {
    match task {
        Task::Targets => {
            for target in Target::all()? {
                println!("{:<20} {:<28} {}", target.name, target.top, target.device.part());
            }
            Ok(())
        }
        Task::Lint { target: Some(name), quick } => lint::run(&[Target::named(&name)?], quick),
        Task::Lint { target: None, quick } => lint::run(&Target::all()?, quick),
        Task::Synth { choice, flat } => synth::print_sizes(&choice.load()?, flat),
        Task::Route { choice, seed, nextpnr } => route::run(&choice.load()?, seed, &nextpnr),
    }
}
