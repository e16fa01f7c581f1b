//! Turns each `designs/FOLDER/NAME.f` into the Rust type `designs::Name`.
//!
//! A `.f` file holds Verilator's arguments, with paths from the repository's root. The folder
//! `product` is always built, and any other when the feature of its name is on. The paths
//! in `bench-release` lead into the first release's sources. For WebAssembly, Emscripten compiles
//! just the designs of the web page.

mod bindings;
mod release;
mod verilator;

use std::{env, error::Error, fs, path::PathBuf};

use verilator::Verilator;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn sorted_entries(folder: PathBuf) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

fn build() -> Result<()> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=designs");
    println!("cargo::rerun-if-changed=../../hw");
    println!("cargo::rerun-if-env-changed=VERILATOR");
    println!("cargo::rustc-link-search=native={}", out.display());

    println!("cargo::rustc-check-cfg=cfg(has_release)");

    let root = package.join("../..");
    let verilator = Verilator::find(out.clone())?;
    let mut rust = String::new();
    for folder in sorted_entries(package.join("designs"))? {
        let group = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let feature = format!("CARGO_FEATURE_{}", group.to_uppercase().replace('-', "_"));
        if group != "product" && env::var_os(feature).is_none() {
            continue;
        }
        let sources = match (group == "bench-release").then(|| release::unpack(&root, &out)) {
            None => root.clone(),
            Some(Ok(released)) => {
                println!("cargo::rustc-cfg=has_release");
                released
            }
            Some(Err(cause)) => {
                println!(
                    "cargo::warning=the tests on released gateware need git's history: {cause}"
                );
                continue;
            }
        };
        for file in sorted_entries(folder)? {
            if file.extension().is_some_and(|extension| extension == "f") {
                let name = file.file_stem().unwrap_or_default().to_string_lossy();
                let ports = verilator.build_design(&sources, &file, &name, group == "product")?;
                rust += &bindings::rust_type(&name, &ports);
            }
        }
    }
    verilator.build_runtime()?;
    Ok(fs::write(out.join("designs.rs"), rust)?)
}

fn main() {
    if let Err(error) = build() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}
