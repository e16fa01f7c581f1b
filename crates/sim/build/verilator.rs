//! Runs Verilator, and compiles what it writes.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    bindings::{self, Port},
    sorted_entries,
};

const MISSING: &str = "Verilator was not found, and the simulated gateware needs it.
Run `make run`, which installs it, or install the package `verilator` (5.006 or later).
To build without the simulation, pass --no-default-features.";

/// Together these make the chess core a third faster.
const GCC_TUNING: [&str; 6] = [
    // Merged loads of bytes that were stored one by one would stall.
    "-fno-tree-slp-vectorize",
    // Verilator clears every function's wide variables in every cycle. Unrolled, that is dead code.
    "-fno-tree-loop-distribute-patterns",
    "-fpeel-loops",
    "--param=max-completely-peel-times=32",
    "--param=inline-unit-growth=400",
    "--param=large-function-growth=400",
];

/// All that the web page runs. The other designs get their types, and no code.
const PAGE_DESIGNS: [&str; 4] = ["chess", "console", "gomoku15", "sdram"];

pub struct Verilator {
    program: String,
    include: PathBuf,
    version: String,
    out: PathBuf,
    trace: bool,
    wasm: bool,
}

impl Verilator {
    pub fn find(out: PathBuf) -> Result<Self> {
        let program = env::var("VERILATOR").unwrap_or_else(|_| "verilator".into());
        let ask = |arguments: &[&str]| -> Result<String> {
            let output = Command::new(&program).args(arguments).output().map_err(|_| MISSING)?;
            Ok(String::from_utf8(output.stdout)?.trim().to_owned())
        };
        let version = ask(&["--version"])?;
        let number = version.split_whitespace().nth(1).and_then(|text| text.parse::<f64>().ok());
        if number.is_some_and(|number| number < 5.006) {
            return Err(format!("found {version}, but 5.006 or later is needed").into());
        }
        let include = PathBuf::from(ask(&["--getenv", "VERILATOR_ROOT"])?).join("include");
        let trace = env::var_os("CARGO_FEATURE_TRACE").is_some();
        let wasm = env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32";
        Ok(Self { program, include, version, out, trace, wasm })
    }

    /// Builds one design into a library, and returns its ports. The paths in `file` start at `root`.
    pub fn build_design(
        &self,
        root: &Path,
        file: &Path,
        name: &str,
        fast: bool,
    ) -> Result<Vec<Port>> {
        let folder = self.out.join(name);
        self.verilate(root, file, name, &folder)?;
        let ports = bindings::ports(&fs::read_to_string(folder.join(format!("V{name}.h")))?);
        if self.wasm && !PAGE_DESIGNS.contains(&name) {
            return Ok(ports);
        }

        // One compiler run for all of a design's files parses Verilator's headers once.
        let listed = fs::read_to_string(folder.join(format!("V{name}_classes.mk")))?;
        let (mut hot, mut cold) = (bindings::cpp_glue(name, &ports), String::new());
        let mut fingerprint = DefaultHasher::new();
        for path in sorted_entries(folder.clone())? {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("cpp") if listed.split_whitespace().any(|word| word == stem) => {
                    let unit = if stem.ends_with("__Slow") { &mut cold } else { &mut hot };
                    *unit += &format!("#include \"{name}/{stem}.cpp\"\n");
                }
                Some("h") => {}
                _ => continue,
            }
            fs::read(&path)?.hash(&mut fingerprint);
        }
        let level = if fast { 2 } else { 1 };
        // Unoptimised, a function can have more locals than WebAssembly allows.
        self.compile(&format!("{name}_cold"), &cold, self.wasm.into(), fingerprint.finish())?;
        self.compile(&format!("{name}_hot"), &hot, level, fingerprint.finish())?;
        Ok(ports)
    }

    pub fn build_runtime(&self) -> Result<()> {
        let mut source = "#include <verilated.cpp>\n#include <verilated_threads.cpp>\n".to_owned();
        if self.trace {
            source += "#include <verilated_vcd_c.cpp>\n";
        }
        self.compile("verilated", &source, 1, 0)?;
        let apple = env::var("CARGO_CFG_TARGET_VENDOR")? == "apple";
        // Emscripten's linker and Microsoft's add their own.
        if !self.wasm && env::var("CARGO_CFG_TARGET_ENV")? != "msvc" {
            println!("cargo::rustc-link-lib={}", if apple { "c++" } else { "stdc++" });
        }
        Ok(())
    }

    fn verilate(&self, root: &Path, file: &Path, name: &str, folder: &Path) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.current_dir(root);
        command.args(["--cc", "-O3", "--x-assign", "fast", "--x-initial", "fast", "-Wno-fatal"]);
        command.args(["--prefix", &format!("V{name}"), "-f"]).arg(file);
        command.arg("--Mdir").arg(folder);
        if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
            command.arg("--assert");
        }
        if self.trace {
            command.args(["--trace", "--trace-structs"]);
        }
        let output = command.output()?;
        if output.status.success() {
            return Ok(());
        }
        Err(format!("{}:\n{}", file.display(), String::from_utf8_lossy(&output.stderr)).into())
    }

    /// Compiles a library, unless the last build left the same one.
    fn compile(&self, library: &str, source: &str, level: u32, included: u64) -> Result<()> {
        // Clippy links nothing, and would compile everything again in a folder of its own.
        if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy")) {
            return Ok(());
        }
        println!("cargo::rustc-link-lib=static={library}");
        let file = self.out.join(format!("{library}.cpp"));
        let stamp = file.with_extension("stamp");
        let wanted = format!("{} {level} {} {included}\n{source}", self.version, self.trace);
        if fs::read_to_string(&stamp).is_ok_and(|found| found == wanted) {
            return Ok(());
        }
        fs::write(&stamp, "")?;
        fs::write(&file, source)?;
        let mut build = cc::Build::new();
        build.cpp(true).std("c++17").opt_level(level).debug(false).warnings(false);
        build
            .define("VM_TRACE", if self.trace { "1" } else { "0" })
            .define("VL_TIME_CONTEXT", None);
        build.include(&self.include).include(self.include.join("vltstd"));
        if self.wasm {
            build.target("wasm32-unknown-emscripten").compiler("em++").archiver("emar").pic(false);
            build.define("VL_IGNORE_UNKNOWN_ARCH", None).flag("-fno-exceptions");
        } else if level > 1 && build.try_get_compiler()?.is_like_gnu() {
            build.flags(GCC_TUNING);
        }
        build.cargo_metadata(false).file(&file).try_compile(library)?;
        Ok(fs::write(stamp, wanted)?)
    }
}
