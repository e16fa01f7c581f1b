//! Chooses the built-in network: the project's own, or the file that `make EVALFILE=` names.

use std::{env, path::PathBuf};

const VARIABLE: &str = "CELLMATE_BUILT_IN_NETWORK";

fn main() {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let path = match env::var_os(VARIABLE).filter(|path| !path.is_empty()) {
        Some(from_root) => package.join("../..").join(from_root),
        // From the source file that includes it, so that the project's folder can move.
        None => "../../../networks/built-in.cmnw".into(),
    };
    println!("cargo::rerun-if-env-changed={VARIABLE}");
    println!("cargo::rustc-env=NETWORK_FILE={}", path.display());
}
