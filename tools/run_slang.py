"""Elaborates SystemVerilog with slang's default options. It takes slang's arguments."""

import shlex
import sys

from pyslang.driver import Driver


def main() -> int:
    driver = Driver()
    driver.addStandardArgs()
    passed = (
        driver.parseCommandLine(shlex.join(["slang", *sys.argv[1:]]))
        and driver.processOptions()
        and driver.parseAllSources()
        and driver.runFullCompilation(quiet=True)
    )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
