//! Build chores: lint, synthesis, routing and generated sources.

mod flow;
mod generate;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Write the gateware's generated sources
    Generate,
    #[command(flatten)]
    Flow(flow::Task),
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    std::env::set_current_dir(root())?;
    match task {
        Task::Generate => generate::write_all(),
        Task::Flow(task) => flow::run(task),
    }
}

/// The repository's root.
fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}
