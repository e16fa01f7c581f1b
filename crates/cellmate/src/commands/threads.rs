//! The option that runs several searches at once.

use anyhow::ensure;
use cellmate_engine::chess::Driver;

#[derive(clap::Args)]
pub struct Threads {
    /// Run so many searches at once in the core, as UCI's Threads does [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

impl Threads {
    pub fn apply(&self, driver: &mut Driver) -> anyhow::Result<()> {
        let Some(wanted) = self.threads else { return Ok(()) };
        let running = driver.set_searches(wanted.into());
        ensure!(running == wanted, "--threads is {wanted}, and this core runs at most {running}");
        Ok(())
    }
}
