"""The chess core as a LiteX peripheral. docs/soc.md is the manual."""

import re
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from litex.build.yosys_nextpnr_toolchain import YosysNextPNRToolchain
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import axi, wishbone
from migen import ClockSignal, Instance, ResetSignal, Signal

ROOT = Path(__file__).resolve().parent.parent
REGION_BYTES = 64
TABLE_BITS = range(8, 19)
NETWORK_WIDTHS = (8, 16, 32, 64, 128)
# Each bus's files, with the top module last.
WRAPPERS = {
    "wishbone": ["hw/io/cm_wishbone.sv", "hw/machine/cm_chess_wishbone.sv"],
    "axi-lite": [
        "hw/io/cm_wishbone.sv",
        "hw/io/cm_axi_lite.sv",
        "hw/machine/cm_chess_axi_lite.sv",
    ],
}


def add_cellmate(
    soc: Any,
    name: str = "cellmate",
    *,
    origin: int | None = None,
    bus: str | None = None,
    table_bits: int | None = None,
    network_width: int | None = None,
    verilog: str | Path | None = None,
) -> None:
    """Puts a chess core on the SoC's bus, and wires its interrupt if the CPU takes any."""
    bus = bus or ("wishbone" if soc.bus.standard == "wishbone" else "axi-lite")
    core = Cellmate(soc.platform, bus, table_bits, network_width, verilog)
    soc.add_module(name, core)
    if origin is None:
        origin = soc.mem_map.get(name) or _free_origin(soc, name)
    soc.bus.add_slave(name, core.bus, SoCRegion(origin, REGION_BYTES, cached=False))
    if soc.irq.enabled:
        soc.irq.add(name, use_loc_if_exists=True)


def _free_origin(soc: Any, name: str) -> int:
    # LiteX's allocator does not know of the CSRs, whose region is added last.
    taken = [*soc.bus.regions.values(), SoCRegion(soc.mem_map["csr"], 4 << soc.csr.address_width)]
    origin: int = soc.bus.alloc_region(name, REGION_BYTES, cached=False).origin
    while any(0 <= origin - region.origin < region.size_pow2 for region in taken):
        origin += REGION_BYTES
    return origin


class Cellmate(LiteXModule):  # type: ignore[misc]
    """The core in the clock domain `sys`, with its `bus` and its `irq`."""

    def __init__(
        self,
        platform: Any,
        bus: str = "wishbone",
        table_bits: int | None = None,
        network_width: int | None = None,
        verilog: str | Path | None = None,
    ) -> None:
        if bus not in WRAPPERS:
            raise ValueError(f"bus is {bus!r}, but must be one of {list(WRAPPERS)}")
        top = Path(WRAPPERS[bus][-1]).stem
        sizes = _size_parameters(table_bits, network_width)
        if verilog is None:
            _add_system_verilog(platform, bus)
            # VexRiscv ignores ERR, and would stall until the interconnect's timeout.
            parameters = sizes | {"p_AckErrors": 1}
        elif sizes:
            raise ValueError("the sizes are fixed in plain Verilog: set them when you write it")
        else:
            _add_plain_verilog(platform, Path(verilog), top)
            parameters = {}

        self.irq = Signal()
        # LiteX wires `ev.irq` to the CPU. The core has its own enable, so it needs no EventManager.
        self.ev = SimpleNamespace(irq=self.irq)
        self.bus, ports = _wishbone() if bus == "wishbone" else _axi_lite()
        ports |= {"i_clk_i": ClockSignal(), "i_rst_i": ResetSignal(), "o_irq_o": self.irq}
        self.specials += Instance(top, **parameters, **ports)


def _size_parameters(table_bits: int | None, network_width: int | None) -> dict[str, int]:
    if table_bits not in (None, *TABLE_BITS):
        raise ValueError(
            f"table_bits is {table_bits!r}, but must be {TABLE_BITS[0]} to {TABLE_BITS[-1]}"
        )
    if network_width not in (None, *NETWORK_WIDTHS):
        raise ValueError(f"network_width is {network_width!r}, but must be one of {NETWORK_WIDTHS}")
    sizes = {"p_TableBits": table_bits, "p_NetworkWidth": network_width}
    return {name: size for name, size in sizes.items() if size is not None}


def _add_system_verilog(platform: Any, bus: str) -> None:
    if isinstance(platform.toolchain, YosysNextPNRToolchain):
        raise ValueError(
            "Yosys's own reader cannot take the core's SystemVerilog: "
            "pass the file that `cargo xtask verilog` writes as `verilog`, as docs/soc.md shows"
        )
    platform.add_sources(ROOT, *_listed("hw/chess/chess.f"), *WRAPPERS[bus])


def _listed(source_list: str) -> list[str]:
    sources = []
    for word in re.sub("//.*", "", (ROOT / source_list).read_text()).split():
        if word != "-f":
            sources += _listed(word) if word.endswith(".f") else [word]
    return sources


def _add_plain_verilog(platform: Any, file: Path, top: str) -> None:
    if f"module {top}" not in file.read_text():
        raise ValueError(f"{file} has no module {top}: is it for the other bus?")
    platform.add_source(file)


def _wishbone() -> tuple[Any, dict[str, Any]]:
    bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
    return bus, {
        "i_wb_cyc_i": bus.cyc,
        "i_wb_stb_i": bus.stb,
        "i_wb_we_i": bus.we,
        "i_wb_adr_i": bus.adr[:4],
        "i_wb_sel_i": bus.sel,
        "i_wb_dat_i": bus.dat_w,
        "o_wb_dat_o": bus.dat_r,
        "o_wb_ack_o": bus.ack,
        "o_wb_err_o": bus.err,
    }


def _axi_lite() -> tuple[Any, dict[str, Any]]:
    bus = axi.AXILiteInterface(data_width=32, address_width=32)
    return bus, {
        "i_axi_awvalid_i": bus.aw.valid,
        "o_axi_awready_o": bus.aw.ready,
        "i_axi_awaddr_i": bus.aw.addr[:6],
        "i_axi_wvalid_i": bus.w.valid,
        "o_axi_wready_o": bus.w.ready,
        "i_axi_wdata_i": bus.w.data,
        "i_axi_wstrb_i": bus.w.strb,
        "o_axi_bvalid_o": bus.b.valid,
        "i_axi_bready_i": bus.b.ready,
        "o_axi_bresp_o": bus.b.resp,
        "i_axi_arvalid_i": bus.ar.valid,
        "o_axi_arready_o": bus.ar.ready,
        "i_axi_araddr_i": bus.ar.addr[:6],
        "o_axi_rvalid_o": bus.r.valid,
        "i_axi_rready_i": bus.r.ready,
        "o_axi_rdata_o": bus.r.data,
        "o_axi_rresp_o": bus.r.resp,
    }
