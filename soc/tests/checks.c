// Runs on the example SoC: the bus, the interrupt and the driver's errors. Prints what fails.
#include <generated/csr.h>
#include <generated/mem.h>
#include <irq.h>
#include <stddef.h>

#include "cellmate.h"
#include "console.h"

#define PATIENCE 100000
#define BUS(offset) (*(volatile uint32_t *)(CELLMATE_BASE + (offset)))
#define EXPECT(found, wanted) expect(__LINE__, #found, found, wanted)

static const struct cellmate_limits endless = {0}, shallow = {.depth = 3};

static void expect(int line, const char *source, int64_t found, int64_t wanted) {
    if (found == wanted) return;
    print("line ");
    print_number(line);
    print(": ");
    print(source);
    print(" is ");
    print_number(found);
    print(", not ");
    print_number(wanted);
    print("\n");
    finish(1);
}

static uint64_t cycles(void) {
    timer0_uptime_latch_write(1);
    return timer0_uptime_cycles_read();
}

static uint64_t value_of(struct cellmate *core, uint8_t opcode, uint16_t arg) {
    struct cellmate_response response;
    EXPECT(cellmate_call(core, opcode, arg, 0, &response), CELLMATE_OK);
    return response.data;
}

static void a_read_with_no_response_sets_the_sticky_bit_and_does_not_stall(struct cellmate *core) {
    EXPECT(BUS(CELLMATE_AT_STATUS), 0);
    uint64_t before = cycles();
    EXPECT(BUS(CELLMATE_AT_RESPONSE_HEAD), 0);
    EXPECT(cycles() - before < 500, true);
    EXPECT(BUS(CELLMATE_AT_STATUS), CELLMATE_STATUS_ERROR);
    EXPECT(BUS(CELLMATE_AT_STATUS), CELLMATE_STATUS_ERROR);
    EXPECT(cellmate_play(core, 0), CELLMATE_BUS_ERROR);
    EXPECT(BUS(CELLMATE_AT_STATUS), 0);
}

static struct {
    struct cellmate *core;
    struct cellmate_result result;
    volatile cellmate_error outcome;
} thinking = {.outcome = CELLMATE_SEARCHING};

__attribute__((interrupt)) static void on_interrupt(void) {
    thinking.outcome = cellmate_poll_search(thinking.core, &thinking.result);
}

static void interrupts_carry_a_search_to_the_same_result(struct cellmate *core) {
    struct cellmate_result polled;
    EXPECT(cellmate_search(core, &shallow, &polled), CELLMATE_OK);
    EXPECT(cellmate_new_game(core), CELLMATE_OK);

    thinking.core = core;
    EXPECT(cellmate_start_search(core, &shallow), CELLMATE_OK);
    while (!(BUS(CELLMATE_AT_STATUS) & CELLMATE_STATUS_RESPONSE_WAITS)) {}
    irq_setmask(1 << CELLMATE_INTERRUPT);
    EXPECT(irq_pending(), 0);

    unsigned long trap_handler = csrr(mtvec);
    csrw(mtvec, on_interrupt);
    csrs(mie, 1 << 11);  // External interrupts.
    irq_setie(1);
    cellmate_enable_interrupt(core, true);
    for (uint64_t end = cycles() + 100000; thinking.outcome == CELLMATE_SEARCHING && cycles() < end;) {}
    __asm__ volatile("" ::: "memory");
    irq_setie(0);
    csrw(mtvec, trap_handler);
    EXPECT(thinking.outcome, CELLMATE_OK);
    EXPECT(thinking.result.move, polled.move);
    EXPECT(thinking.result.nodes, polled.nodes);
    EXPECT(irq_pending(), 0);
    cellmate_enable_interrupt(core, false);
}

static void a_search_outlives_a_timeout_and_can_be_stopped(struct cellmate *core) {
    struct cellmate_result result;
    core->patience = 20;
    EXPECT(cellmate_search(core, &endless, &result), CELLMATE_TIMEOUT);
    core->patience = PATIENCE;
    EXPECT(cellmate_poll_search(core, &result), CELLMATE_SEARCHING);
    EXPECT(cellmate_stop_search(core, &result), CELLMATE_OK);
    EXPECT(BUS(CELLMATE_AT_STATUS), 0);
    EXPECT(cellmate_play(core, result.move), CELLMATE_OK);
    EXPECT(cellmate_poll_search(core, &result), CELLMATE_NO_SEARCH);
    EXPECT(cellmate_stop_search(core, &result), CELLMATE_NO_SEARCH);
}

static void a_search_keeps_to_its_cycles(struct cellmate *core) {
    static const struct cellmate_limits brief = {.cycles = 5000}, vast = {.nodes = 1ull << 48};
    struct cellmate_result result;
    EXPECT(cellmate_search(core, &brief, &result), CELLMATE_OK);
    EXPECT(value_of(core, CELLMATE_OP_READ_REGISTER, CELLMATE_REGISTER_CYCLES) / 5000, 1);
    EXPECT(cellmate_search(core, &vast, &result), CELLMATE_REFUSAL_BAD_ARGUMENT);
}

static void opening_recovers_a_core_that_was_left_blocked(struct cellmate *core) {
    EXPECT(cellmate_start_search(core, &endless), CELLMATE_OK);
    core->patience = 20;
    cellmate_error error = CELLMATE_OK;
    for (int sent = 0; sent < 8 && !error; sent++) error = cellmate_send(core, CELLMATE_OP_STATUS, 0, 0);
    EXPECT(error, CELLMATE_TIMEOUT);
    BUS(CELLMATE_AT_SEND) = 0;

    EXPECT(cellmate_open(core, CELLMATE_BASE, PATIENCE), CELLMATE_OK);
    EXPECT(BUS(CELLMATE_AT_STATUS), 0);
    EXPECT(cellmate_call(core, CELLMATE_OP_TAKE_BACK, 0, 0, NULL), CELLMATE_REFUSAL_NOTHING_TO_UNDO);
}

// Plain memory stands for a core that is absent, dead, stuck or for Gomoku.
static void opening_names_what_it_finds_instead_of_a_chess_core(void) {
    volatile uint32_t words[16];
    for (int index = 0; index < 16; index++) words[index] = 0;
    struct cellmate core;
    EXPECT(cellmate_open(&core, (uintptr_t)words, 10), CELLMATE_NOT_FOUND);
    words[CELLMATE_AT_SIGNATURE / 4] = CELLMATE_SIGNATURE;
    EXPECT(cellmate_open(&core, (uintptr_t)words, 10), CELLMATE_TIMEOUT);
    words[CELLMATE_AT_STATUS / 4] = CELLMATE_STATUS_RESPONSE_WAITS;
    EXPECT(cellmate_open(&core, (uintptr_t)words, 10), CELLMATE_TIMEOUT);
    words[CELLMATE_AT_RESPONSE_HEAD / 4] =
        (core.id + 1u) | CELLMATE_HEAD_LAST |
        CELLMATE_PUT(CELLMATE_PUT(CELLMATE_GAME_GOMOKU, CELLMATE_IDENTITY_GAME), CELLMATE_HEAD_ARG);
    EXPECT(cellmate_open(&core, (uintptr_t)words, 10), CELLMATE_NOT_CHESS);
}

// The numbers are worked out from docs/link.md.
static void text_becomes_the_links_values(struct cellmate *core) {
    struct cellmate_position position;
    EXPECT(cellmate_parse_fen("r3k3/8/8/8/4pP2/8/8/4K2R b Kq f3 300 1", &position), CELLMATE_OK);
    EXPECT(cellmate_set_position(core, &position), CELLMATE_OK);
    EXPECT(value_of(core, CELLMATE_OP_READ_STATE, 0), 1 | 1 << 1 | 1 << 4 | 5 << 5 | 1 << 8 | 127 << 9);
    EXPECT(value_of(core, CELLMATE_OP_READ_PLANE, CELLMATE_PLANE_BLACK), 0x1100000010000000);

    static const char *const bad_fens[] = {
        "",
        "4k3/8/8/8/8/8/4K3 w - -",
        "4k4/8/8/8/8/8/8/4K3 w - -",
        "4k2/8/8/8/8/8/8/4K3 w - -",
        "4x3/8/8/8/8/8/8/4K3 w - -",
        "4k3/8/8/8/8/8/8/4K3 x - -",
        "4k3/8/8/8/8/8/8/4K3 w Hh -",
        "4k3/8/8/8/8/8/8/4K3 w - e3",
        "4k3/8/8/4P3/8/8/8/4K3 w - d6",
        "4k3/3q4/8/3pP3/8/8/8/4K3 w - d6",
        "4k3/8/8/8/8/8/8/4K3 w - - -1 1",
        "4k3/8/8/8/8/8/8/4K3 w",
    };
    for (size_t index = 0; index < sizeof bad_fens / sizeof *bad_fens; index++) {
        expect(__LINE__, bad_fens[index], cellmate_parse_fen(bad_fens[index], &position), CELLMATE_BAD_FEN);
    }
    static const char *const bad_moves[] = {"", "e2", "e2e9", "i2e4", "a7a8k", "a7a8p", "a7a8qq"};
    uint16_t move;
    for (size_t index = 0; index < sizeof bad_moves / sizeof *bad_moves; index++) {
        expect(__LINE__, bad_moves[index], cellmate_parse_move(bad_moves[index], &move), CELLMATE_BAD_MOVE);
    }
    EXPECT(cellmate_parse_move("a7b8n", &move), CELLMATE_OK);
    EXPECT(move, 48 | 57 << 6 | 2 << 12);
}

int main(void) {
    struct cellmate core;
    EXPECT(cellmate_open(&core, CELLMATE_BASE, PATIENCE), CELLMATE_OK);
    a_read_with_no_response_sets_the_sticky_bit_and_does_not_stall(&core);
    interrupts_carry_a_search_to_the_same_result(&core);
    a_search_outlives_a_timeout_and_can_be_stopped(&core);
    a_search_keeps_to_its_cycles(&core);
    opening_recovers_a_core_that_was_left_blocked(&core);
    opening_names_what_it_finds_instead_of_a_chess_core();
    text_becomes_the_links_values(&core);
    print("passed\n");
    return 0;
}
