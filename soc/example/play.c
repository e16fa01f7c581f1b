// Plays one move. The UART brings four lines, of which any may be empty: a FEN, moves to play from
// it, a depth and a node limit.
#include <generated/mem.h>

#include "cellmate.h"
#include "console.h"

#define PATIENCE 100000000
#define TEXT_BYTES 128

static _Noreturn void fail(const char *subject, const char *cause) {
    print("error: ");
    print(subject);
    print(": ");
    print(cause);
    print("\n");
    finish(1);
}

static void check(const char *subject, cellmate_error error) {
    if (error) fail(subject, cellmate_error_text(error));
}

// Reads up to `separator` or the line's end, and says whether the line goes on.
static bool read_text(char text[TEXT_BYTES], char separator) {
    for (unsigned length = 0; length < TEXT_BYTES; length++) {
        char letter = read_letter();
        bool ends = letter == separator || letter == '\n';
        text[length] = ends ? '\0' : letter;
        if (ends) return letter != '\n';
    }
    fail("the input", "a FEN, move or number is too long");
}

static uint32_t read_limit(void) {
    char text[TEXT_BYTES];
    read_text(text, '\n');
    uint64_t limit = 0;
    for (const char *digit = text; *digit; digit++) {
        limit = 10 * limit + (*digit - '0');
        if (*digit < '0' || *digit > '9' || limit > UINT32_MAX) fail(text, "a limit is a number below 2^32");
    }
    return limit;
}

static void set_up_game(struct cellmate *core) {
    char text[TEXT_BYTES];
    read_text(text, '\n');
    if (*text) {
        struct cellmate_position position;
        check(text, cellmate_parse_fen(text, &position));
        check(text, cellmate_set_position(core, &position));
    }
    for (bool more = true; more;) {
        more = read_text(text, ' ');
        if (!*text) continue;
        uint16_t move;
        check(text, cellmate_parse_move(text, &move));
        check(text, cellmate_play(core, move));
    }
}

int main(void) {
    struct cellmate core;
    check("the core", cellmate_open(&core, CELLMATE_BASE, PATIENCE));
    set_up_game(&core);

    struct cellmate_limits limits;
    limits.depth = read_limit();
    limits.nodes = read_limit();
    limits.cycles = 0;
    if (!limits.depth && !limits.nodes) fail("the search", "it needs a depth or a node limit");
    struct cellmate_result result;
    check("the search", cellmate_search(&core, &limits, &result));
    if (!result.move) fail("the search", "no move is legal");

    char move[CELLMATE_MOVE_TEXT_BYTES];
    cellmate_format_move(result.move, move);
    check(move, cellmate_play(&core, result.move));
    print("move ");
    print(move);
    print(" score ");
    print_number(result.score);
    print(" depth ");
    print_number(result.depth);
    print(" nodes ");
    print_number(result.nodes);
    print("\n");
    return 0;
}
