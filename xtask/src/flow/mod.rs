//! Lint, synthesis and routing, driven by the `NAME.target.toml` files under hw/.

mod device;
mod gates;
mod harness;
mod icarus;
mod lint;
mod netlist;
mod overlap;
mod part;
mod pins;
mod report;
mod route;
mod synth;
mod target;
mod tool;
mod vendor;

use target::Target;

#[derive(clap::Subcommand)]
pub enum Task {
    /// List the targets
    Targets,
    /// Check one target, or all, with Verilator, slang, and Yosys for latches, loops and missing pins
    #[command(after_help = "Example: cargo xtask lint ulx3s")]
    Lint {
        target: Option<String>,
        /// Leave out slang and Yosys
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
    /// Run perft and a short search on the chess core's synthesized netlist, against the model
    #[command(after_help = "Example: cargo xtask netlist core")]
    Netlist {
        #[command(flatten)]
        choice: Choice,
        /// The depth of the perft
        #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=4))]
        depth: u8,
    },
    /// Write a target as one file of plain Verilog, for tools that lack SystemVerilog
    #[command(after_help = "Example: cargo xtask verilog de10lite")]
    Verilog {
        #[command(flatten)]
        choice: Choice,
        /// Also simulate a core's file in Icarus, against the model
        #[arg(long)]
        check: bool,
    },
    /// Write cellmate.core from the targets' lists of sources
    Fusesoc,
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
                println!("{:<20} {:<28} {}", target.name, target.top, target.part);
            }
            Ok(())
        }
        Task::Lint { target: Some(name), quick } => lint::run(&[Target::named(&name)?], quick),
        Task::Lint { target: None, quick } => lint::run(&Target::all()?, quick),
        Task::Synth { choice, flat } => synth::print_sizes(&choice.load()?, flat),
        Task::Route { choice, seed, nextpnr } => route::run(&choice.load()?, seed, &nextpnr),
        Task::Netlist { choice, depth } => gates::check_chess(&choice.load()?, depth),
        Task::Verilog { choice, check: true } => icarus::check(&choice.load()?),
        Task::Verilog { choice, .. } => vendor::write_verilog(&choice.load()?).map(drop),
        Task::Fusesoc => vendor::write_core(),
    }
}
