//! Lint, synthesis and routing.

#[derive(clap::Subcommand)]
pub enum Task {}

pub fn run(task: Task) -> anyhow::Result<()> {
    match task {}
}
