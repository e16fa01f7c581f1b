// What a bare program needs of the example SoC: its UART, and a way to end the simulation.
#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdint.h>

void print(const char *text);
void print_number(int64_t number);
char read_letter(void);
_Noreturn void finish(int status);

#endif
