// A driver for the chess core on a bus. It needs no C library and no heap. docs/soc.md is the manual.
// Calls on one core must not overlap, as they would from a thread and an interrupt handler.
#ifndef CELLMATE_H
#define CELLMATE_H

#include <stdbool.h>
#include <stdint.h>

#include "cellmate_link.h"

#ifdef __cplusplus
extern "C" {
#endif

// CELLMATE_OK, the core's CELLMATE_REFUSAL_ cause, or one of the driver's own below.
typedef unsigned cellmate_error;

enum {
    CELLMATE_OK = 0,
    CELLMATE_NOT_FOUND = 0x100,
    CELLMATE_NOT_CHESS,
    CELLMATE_TIMEOUT,
    CELLMATE_BUS_ERROR,
    CELLMATE_BAD_FEN,
    CELLMATE_BAD_MOVE,
    CELLMATE_NO_SEARCH,
    CELLMATE_SEARCHING,
};

struct cellmate {
    uintptr_t base;
    // A wait ends with CELLMATE_TIMEOUT after this many reads of STATUS, or this many responses.
    uint32_t patience;
    // Of the last request.
    uint8_t id;
    bool searching;
    // The running search's last whole iteration.
    uint8_t depth;
};

struct cellmate_response {
    uint8_t id;
    uint8_t kind;
    bool last;
    uint16_t arg;
    uint64_t data;
};

// The first limit that is reached ends the search. Zero is no limit.
struct cellmate_limits {
    unsigned depth;
    uint64_t nodes;
    uint64_t cycles;
};

struct cellmate_result {
    // Zero if no move is legal.
    uint16_t move;
    // Centipawns for the side to move. Mating in n plies is CELLMATE_MATE - n.
    int16_t score;
    // The last whole iteration.
    uint8_t depth;
    uint64_t nodes;
};

struct cellmate_position {
    uint64_t planes[CELLMATE_PLANE_BLACK + 1];
    uint16_t state;
};

// Checks that a chess core answers, ends whatever an earlier program left it doing, and starts a
// new game. The interrupt is then off. Skill and the tunables stay as they were.
cellmate_error cellmate_open(struct cellmate *core, uintptr_t base, uint32_t patience);

// While enabled, the interrupt is high whenever a response waits.
void cellmate_enable_interrupt(struct cellmate *core, bool enabled);

// Single messages. The core takes no request while its responses are left waiting.
cellmate_error cellmate_send(struct cellmate *core, uint8_t opcode, uint16_t arg, uint64_t data);
cellmate_error cellmate_receive(struct cellmate *core, struct cellmate_response *response);

// Carries out any command, and gives its last response unless `response` is null. It drops the
// responses to earlier requests, and so abandons a running search. So do the next three.
cellmate_error cellmate_call(struct cellmate *core, uint8_t opcode, uint16_t arg, uint64_t data,
                             struct cellmate_response *response);

cellmate_error cellmate_new_game(struct cellmate *core);
cellmate_error cellmate_set_position(struct cellmate *core, const struct cellmate_position *position);
cellmate_error cellmate_play(struct cellmate *core, uint16_t move);

// Searches, and does not play the move. After CELLMATE_TIMEOUT the search goes on.
cellmate_error cellmate_search(struct cellmate *core, const struct cellmate_limits *limits,
                               struct cellmate_result *result);

// The same in parts. Polling never waits, and gives CELLMATE_SEARCHING until there is a result.
// Stopping gives the best move so far.
cellmate_error cellmate_start_search(struct cellmate *core, const struct cellmate_limits *limits);
cellmate_error cellmate_poll_search(struct cellmate *core, struct cellmate_result *result);
cellmate_error cellmate_stop_search(struct cellmate *core, struct cellmate_result *result);

// Standard chess only. The two counters may be left out.
cellmate_error cellmate_parse_fen(const char *fen, struct cellmate_position *position);

// Text such as e2e4 or a7a8q. Castling is the king taking its rook, as in e1h1, and no move is 0000.
#define CELLMATE_MOVE_TEXT_BYTES 6
cellmate_error cellmate_parse_move(const char *text, uint16_t *move);
void cellmate_format_move(uint16_t move, char text[CELLMATE_MOVE_TEXT_BYTES]);

const char *cellmate_error_text(cellmate_error error);

#ifdef __cplusplus
}
#endif

#endif
