//! Finds and runs the open FPGA tools.

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, bail};

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(|p| p.is_file())
}

/// Distributions ship builds of Yosys that cannot read SystemVerilog.
fn has_slang(yosys: &Path) -> bool {
    let help = Command::new(yosys).args(["-p", "help read_slang"]).output();
    help.is_ok_and(|help| String::from_utf8_lossy(&help.stdout).contains("--unroll-limit"))
}

/// A native build on PATH, or else the pinned one.
pub fn find(name: &str) -> Result<Command> {
    let native = on_path(name).filter(|path| name != "yosys" || has_slang(path));
    let pinned = crate::root().join(format!(".tools/bin/yowasp-{name}"));
    let path = native.or(pinned.is_file().then_some(pinned));
    path.map(Command::new).with_context(|| format!("{name} is not installed: run `make tools`"))
}

/// Runs a tool with its output in `log`. It prints, with the time so far, what `progress` picks.
pub fn run(
    mut command: Command,
    log: &str,
    mut progress: impl FnMut(&str) -> Option<String>,
) -> Result<()> {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default().to_owned();
    let (reader, writer) = std::io::pipe()?;
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
    // The pipe ends only when our own copies of it are closed.
    drop(command);

    let mut file = fs::File::create(log).with_context(|| format!("cannot write {log}"))?;
    let start = Instant::now();
    let mut problems = String::new();
    for line in BufReader::new(reader).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        writeln!(file, "{line}")?;
        if ["ERROR", "error:", "Warning: found", "Warning: multiple", "is used but has no driver"]
            .iter()
            .any(|mark| line.contains(mark))
            && problems.len() < 4000
        {
            problems += &format!("\n{line}");
        }
        if let Some(step) = progress(&line) {
            let seconds = start.elapsed().as_secs();
            eprintln!("  {:3}:{:02} {step}", seconds / 60, seconds % 60);
        }
    }
    if !child.wait()?.success() {
        bail!("{} failed; its log is {log}{problems}", program.display());
    }
    Ok(())
}
