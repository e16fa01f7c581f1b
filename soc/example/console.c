#include "console.h"

#include <generated/csr.h>

// Clearing this event takes the letter from the UART.
#define UART_EVENT_RX (1u << CSR_UART_EV_PENDING_RX_OFFSET)

void print(const char *text) {
    for (; *text; text++) {
        while (uart_txfull_read()) {}
        uart_rxtx_write(*text);
    }
}

void print_number(int64_t number) {
    char text[sizeof "-9223372036854775808"], *first = text + sizeof text;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *--first = '\0';
    do {
        *--first = '0' + rest % 10;
    } while (rest /= 10);
    if (number < 0) *--first = '-';
    print(first);
}

char read_letter(void) {
    while (uart_rxempty_read()) {}
    char letter = uart_rxtx_read();
    uart_ev_pending_write(UART_EVENT_RX);
    return letter;
}

void finish(int status) {
    while (!uart_txempty_read()) {}
    for (;;) main_exit_write(status);
}

void report_trap(void) {
    print("error: the CPU trapped, with cause ");
    print_number(csrr(mcause));
    print("\n");
    finish(2);
}
