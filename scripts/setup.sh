#!/bin/sh
# Installs what a job needs and this machine lacks. Away from Debian and Ubuntu it names the packages.
# Usage: scripts/setup.sh JOB...    where a job is build, window, tools, test, fuzz, compat, web, browser, soc or portable
set -eu

# Standard input and output may be a chess GUI's, waiting for the engine.
exec </dev/null >&2
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/games:/sbin:/usr/sbin
missing=
# Rust's objects and Emscripten's are linked together, so their versions are a tested pair.
web_tools=$PWD/build/web-tools
web_packages="emscripten=4.0.9 rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 nodejs>=22 python"
# The newest on conda-forge. It only lints, so it needs none of the compilers that it depends on.
newest_verilator=5.052

fail() {
    echo "$1"
    exit 1
}

has() { command -v "$1" >/dev/null; }

has_library() { [ "$(uname)" != Linux ] || ldconfig -p | grep -qF "$1"; }

has_font() { [ "$(uname)" != Linux ] || find /usr/share/fonts -name "$1" | grep -q .; }

has_web_tools() { [ "$(cat "$web_tools/installed.txt" 2>/dev/null)" = "$web_tools $web_packages" ]; }

has_newest_verilator() { build/verilator/bin/verilator --version 2>/dev/null | grep -qF "$newest_verilator"; }

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# need PACKAGE CHECK...: notes the Debian package if the check fails.
need() {
    package=$1
    shift
    case "$missing " in *" $package "*) return ;; esac
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

# need_component NAME PACKAGE CHECK...: a part of Rust, which comes from where Rust itself came.
need_component() {
    component=$1
    shift
    if ! has rustup; then
        need "$@"
        return
    fi
    shift
    "$@" >/dev/null 2>&1 && return
    echo "Installing Rust's $component."
    rustup component add "$component"
}

need_job() {
    case $1 in
    build)
        has cargo || fail "Rust 1.95 or later is needed: see https://rustup.rs"
        need g++ has c++
        need verilator has "${VERILATOR:-verilator}"
        ;;
    window)
        need libx11-6 has_library libX11.so.6
        need libxcursor1 has_library libXcursor.so.1
        ;;
    tools)
        need python3-venv python3 -c 'import ensurepip, venv'
        ;;
    test)
        need_job build
        need_job window
        need_job tools
        need_component rustfmt rustfmt cargo fmt --version
        need_component clippy rust-clippy cargo clippy --version
        need fairymax has fairymax
        need xauth has xauth
        need xdotool has xdotool
        need xvfb has Xvfb
        ;;
    fuzz | compat)
        need g++ has c++
        ;;
    web)
        has_web_tools || conda_program >/dev/null ||
            fail "The web page's tools come from conda-forge: please install micromamba, mamba or conda."
        need verilator has "${VERILATOR:-verilator}"
        need g++ has c++
        ;;
    browser)
        need chromium has "${CHROMIUM:-chromium}"
        need fonts-dejavu-core has_font DejaVuSans.ttf
        ;;
    soc)
        need_job tools
        need g++ has c++
        need verilator has "${VERILATOR:-verilator}"
        need gcc-riscv64-unknown-elf has "${RISCV_PREFIX:-riscv64-unknown-elf-}gcc"
        ;;
    portable)
        has_newest_verilator || conda_program >/dev/null ||
            fail "The newest Verilator comes from conda-forge: please install micromamba, mamba or conda."
        need iverilog has iverilog
        ;;
    *) fail "There is no job '$1'; the jobs are build, window, tools, test, fuzz, compat, web, browser, soc and portable." ;;
    esac
}

install_packages() {
    has apt-get || fail "Please install what Debian calls:$missing"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        has sudo || fail "Please run this as root: apt-get install$missing"
        as_root=sudo
    fi
    echo "Installing the missing packages:$missing"
    # One unreachable source need not stop the rest.
    $as_root apt-get update -qq || true
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
}

# install_python_tools REQUIREMENTS FOLDER
install_python_tools() {
    if cmp -s "$1" "$2/installed.txt" && "$2/bin/python" -c '' 2>/dev/null; then
        return
    fi
    echo "Installing the Python tools of $1 into $2."
    "$2/bin/pip" --version >/dev/null 2>&1 || python3 -m venv --clear "$2"
    "$2/bin/pip" install --quiet --disable-pip-version-check --requirement "$1"
    cp "$1" "$2/installed.txt"
}

install_web_tools() {
    if ! has_web_tools; then
        echo "Installing Emscripten, Node.js and a Rust for WebAssembly into build/web-tools."
        rm -rf "$web_tools"
        # shellcheck disable=SC2086
        "$(conda_program)" create --yes --quiet --prefix "$web_tools" --override-channels \
            --channel conda-forge $web_packages
        echo "$web_tools $web_packages" >"$web_tools/installed.txt"
    fi
    cmp -s web/package-lock.json web/node_modules/installed.json && return
    echo "Installing the packages of web/package.json into web/node_modules."
    PATH=$web_tools/bin:$PATH npm --prefix web ci --ignore-scripts --loglevel error
    cp web/package-lock.json web/node_modules/installed.json
}

install_newest_verilator() {
    has_newest_verilator && return
    echo "Installing Verilator $newest_verilator into build/verilator."
    rm -rf build/verilator
    "$(conda_program)" create --yes --quiet --prefix "$PWD/build/verilator" --override-channels \
        --channel conda-forge --no-deps "verilator=$newest_verilator" libgcc libstdcxx
}

install_cargo_command() {
    cargo "$1" --version >/dev/null 2>&1 && return
    echo "Installing cargo-$1."
    cargo install --locked "cargo-$1"
}

for job; do need_job "$job"; done
[ -z "$missing" ] || install_packages
for job; do
    case $job in
    tools | test) install_python_tools requirements.txt .tools ;;
    soc) install_python_tools soc/requirements.txt build/soc-tools ;;
    web) install_web_tools ;;
    portable) install_newest_verilator ;;
    fuzz) install_cargo_command fuzz ;;
    compat) install_cargo_command semver-checks ;;
    esac
done
