#!/bin/sh
# Runs `cargo COMMAND ...` on the firmware, with a toolchain that can build for the RP2040.
set -eu
cd "$(dirname "$0")"
target=thumbv6m-none-eabi
# A compiler with the core library's source, for machines where rustup cannot add the target.
fallback=$PWD/../build/firmware-toolchain
command=$1
shift

has_target() {
  [ -d "$(rustc --print target-libdir --target $target 2>/dev/null)" ]
}

has_fallback() {
  [ -f "$fallback/installed" ]
}

if ! has_target && ! has_fallback; then
  if command -v rustup >/dev/null && rustup target add $target && has_target; then
    :
  elif command -v micromamba >/dev/null; then
    rm -rf "$fallback"
    micromamba create --yes --quiet --prefix "$fallback" --override-channels --channel conda-forge \
      rust=1.95.0 rust-src=1.95.0
    touch "$fallback/installed"
  else
    echo "The firmware needs Rust's $target target. Install rustup, or micromamba, and try again." >&2
    exit 1
  fi
fi

if has_target; then
  exec cargo "$command" --locked --release --target $target "$@"
fi
PATH=$fallback/bin:$PATH RUSTC_BOOTSTRAP=1 \
  exec "$fallback/bin/cargo" "$command" --locked --release --target $target -Zbuild-std=core "$@"
