"""The LiteX module in other people's SoCs, up to the scripts that LiteX writes for tools."""

import logging
import tempfile
import unittest
from pathlib import Path
from typing import Any

from litex.build.generic_platform import Pins
from litex.build.lattice import LatticePlatform
from litex.build.xilinx import XilinxPlatform
from litex.soc.integration.soc_core import SoCCore
from migen import ClockDomain

from cellmate_litex import ROOT, add_cellmate

logging.disable(logging.INFO)


def soc_for(toolchain: str, **options: Any) -> Any:
    io = [("clock", 0, Pins("A1"))]
    if toolchain == "vivado":
        platform = XilinxPlatform("xc7a100t-csg324-1", io, toolchain=toolchain)
    else:
        platform = LatticePlatform("LFE5U-85F-6BG381C", io, toolchain=toolchain)
    soc = SoCCore(platform, 40_000_000, integrated_rom_size=0x100, with_uart=False, **options)
    soc.cd_sys = ClockDomain("sys")
    soc.comb += soc.cd_sys.clk.eq(platform.request("clock"))
    return soc


class Module(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.plain = self.folder / "plain.v"
        self.plain.write_text("module cm_chess_wishbone(); endmodule\n")

    def written(self, soc: Any, suffix: str) -> str:
        soc.build(build_dir=self.folder, build_name="top", run=False)
        return (self.folder / f"top{suffix}").read_text()

    def test_vivado_reads_the_system_verilog_in_order(self) -> None:
        soc = soc_for("vivado", bus_standard="axi")
        add_cellmate(soc, "chess", origin=0x9000_0000)
        script = self.written(soc, ".tcl")
        names = ["cm_link_pkg.sv", "cm_chess_core.sv", "cm_axi_lite.sv", "cm_chess_axi_lite.sv"]
        places = [script.index(f"/{name}}}]") for name in names]
        self.assertEqual(places, sorted(places))
        self.assertEqual(soc.bus.regions["chess"].origin, 0x9000_0000)
        self.assertIn("CHESS_INTERRUPT", soc.constants)

    def test_yosys_reads_only_the_plain_verilog(self) -> None:
        soc = soc_for("trellis")
        add_cellmate(soc, verilog=self.plain)
        script = self.written(soc, ".ys")
        self.assertIn(f"read_verilog {self.plain}", script)
        self.assertNotIn(str(ROOT / "hw"), script)
        self.assertRegex((self.folder / "top.v").read_text(), r"\ncm_chess_wishbone \w+\(")

    def test_an_soc_with_no_cpu_needs_no_interrupt(self) -> None:
        soc = soc_for("vivado", cpu_type=None)
        add_cellmate(soc)
        self.assertIn("cm_chess_wishbone #(", self.written(soc, ".v"))

    def test_bad_arguments_are_named(self) -> None:
        cases: list[tuple[str, dict[str, Any], str]] = [
            ("vivado", {"bus": "apb"}, "bus is 'apb'"),
            ("vivado", {"table_bits": 19}, "table_bits is 19"),
            ("vivado", {"network_width": 24}, "network_width is 24"),
            ("trellis", {}, "cargo xtask verilog"),
            ("trellis", {"verilog": self.plain, "table_bits": 12}, "sizes are fixed"),
            ("trellis", {"verilog": self.plain, "bus": "axi-lite"}, "no module cm_chess_axi_lite"),
        ]
        for toolchain, arguments, error in cases:
            with self.subTest(error), self.assertRaisesRegex(ValueError, error):
                add_cellmate(soc_for(toolchain), **arguments)
