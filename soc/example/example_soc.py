"""Writes an SoC of a VexRiscv, a UART and the chess core, and the headers for its programs."""

import argparse
import logging
from pathlib import Path
from typing import Any

import litex
from litex.build.generic_platform import Pins, Subsignal
from litex.build.sim import SimPlatform
from litex.soc.integration import export
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect.csr import CSRStorage
from migen import ClockDomain

from cellmate_litex import WRAPPERS, add_cellmate


def example_soc(bus: str) -> Any:
    soc = SoCCore(
        simulated_platform(),
        clk_freq=40_000_000,
        bus_standard=bus,
        cpu_type="vexriscv",
        integrated_rom_size=0x8000,
        # With any contents, the ROM reads soc_rom.init when the simulation starts.
        integrated_rom_init=[0],
        uart_name="sim",
        timer_uptime=True,
    )
    # Otherwise the RAM would look for a file too.
    soc.sram.mem.init = None
    # The sizes of `cellmate --backend model`, so that the two can be compared.
    add_cellmate(soc, table_bits=13, network_width=128)

    pins = soc.platform.request("harness")
    soc.cd_sys = ClockDomain("sys")
    soc.exit = CSRStorage(8, name="exit")
    soc.comb += [
        soc.cd_sys.clk.eq(pins.clk),
        soc.cd_sys.rst.eq(pins.rst),
        pins.exits.eq(soc.exit.re),
        pins.status.eq(soc.exit.storage),
    ]
    return soc


def simulated_platform() -> Any:
    stream = {"valid": 1, "ready": 1, "data": 8}
    groups = {
        "harness": {"clk": 1, "rst": 1, "exits": 1, "status": 8},
        "serial": {f"{end}_{pin}": stream[pin] for end in ["source", "sink"] for pin in stream},
    }
    io = [
        (name, 0, *(Subsignal(pin, Pins(width)) for pin, width in pins.items()))
        for name, pins in groups.items()
    ]
    return SimPlatform("SIM", io)


def write_gateware(soc: Any, folder: Path) -> None:
    fragment = soc.get_fragment()
    soc.platform.finalize(fragment)
    verilog = soc.platform.get_verilog(fragment, name="soc", regular_comb=False)
    (folder / "soc.v").write_text(verilog.main_source)
    sources = [source for source, *_ in soc.platform.sources] + [folder / "soc.v"]
    (folder / "sources.f").write_text("".join(f'"{source}"\n' for source in sources))


def write_headers(soc: Any, folder: Path) -> None:
    library = Path(litex.__file__).parent / "soc"
    includes = [library / "software/include", library / "cores/cpu/vexriscv"]
    (folder / "generated").mkdir(exist_ok=True)
    for name, text in {
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants, soc.mem_map["csr"]),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
        "includes.txt": "".join(f'-isystem "{path}"\n' for path in includes),
    }.items():
        (folder / "generated" / name).write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bus", choices=list(WRAPPERS))
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    logging.disable(logging.INFO)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    soc = example_soc(arguments.bus)
    soc.finalize()
    write_headers(soc, arguments.folder)
    write_gateware(soc, arguments.folder)


if __name__ == "__main__":
    main()
