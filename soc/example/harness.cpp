// Clocks the example SoC until its program exits, and exits with the same status.
// Each argument reaches the UART as a line, and what the UART sends is printed.
// The program is soc_rom.init in the current folder.
#include <cstdio>
#include <string>

#include "Vsoc.h"

int main(int argc, char **argv) {
    constexpr unsigned reset_cycles = 4;
    std::string input;
    for (int index = 1; index < argc; index++) input += std::string(argv[index]) + '\n';

    Vsoc soc;
    size_t sent = 0;
    soc.serial_source_ready = 1;
    for (uint64_t cycle = 0; !soc.harness_exits; cycle++) {
        soc.harness_rst = cycle < reset_cycles;
        soc.serial_sink_valid = !soc.harness_rst && sent < input.size();
        soc.serial_sink_data = input[sent];
        soc.harness_clk = 0;
        soc.eval();
        if (soc.serial_sink_valid && soc.serial_sink_ready) sent++;
        if (soc.serial_source_valid) std::putchar(soc.serial_source_data);
        soc.harness_clk = 1;
        soc.eval();
    }
    soc.final();
    return soc.harness_status;
}
