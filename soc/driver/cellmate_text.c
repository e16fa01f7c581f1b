// Positions, moves and errors as text.
#include "cellmate.h"

// Counts from 1, and gives 0 for a letter that is not there.
static unsigned place_of(char letter, const char *letters) {
    for (unsigned index = 0; letters[index]; index++) {
        if (letters[index] == letter) return index + 1;
    }
    return 0;
}

// Each reader moves `*text` past what it accepts.
static bool read_letter(const char **text, char letter) {
    if (**text != letter) return false;
    ++*text;
    return true;
}

static bool read_spaces(const char **text) {
    const char *start = *text;
    while (place_of(**text, " \t\r\n")) ++*text;
    return *text != start;
}

static bool read_square(const char **text, unsigned *square) {
    const char *name = *text;
    if (name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8') return false;
    *square = (unsigned)(8 * (name[1] - '1') + name[0] - 'a');
    *text += 2;
    return true;
}

// Gives 0 if there is no digit, and at most what the halfmove clock holds.
static unsigned read_counter(const char **text) {
    const unsigned most = CELLMATE_GET(~0u, CELLMATE_STATE_HALFMOVE_CLOCK);
    unsigned count = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) {
        count = 10 * count + (unsigned)(**text - '0');
        if (count > most) count = most;
    }
    return count;
}

static bool read_rank(const char **text, unsigned rank, uint64_t planes[]) {
    unsigned file = 0;
    for (; file < 8; ++*text) {
        char letter = **text;
        unsigned gap = place_of(letter, "12345678");
        if (gap) {
            file += gap;
            continue;
        }
        bool black = letter < 'A' || letter > 'Z';
        unsigned role = place_of(black ? letter : (char)(letter - 'A' + 'a'), CELLMATE_ROLE_LETTERS);
        if (!role) return false;
        unsigned piece = role | (unsigned)black << CELLMATE_PLANE_BLACK;
        uint64_t square = 1ull << (8 * rank + file++);
        for (unsigned plane = 0; plane <= CELLMATE_PLANE_BLACK; plane++) {
            if (piece >> plane & 1) planes[plane] |= square;
        }
    }
    return file == 8;
}

static bool read_pieces(const char **text, uint64_t planes[]) {
    for (unsigned plane = 0; plane <= CELLMATE_PLANE_BLACK; plane++) planes[plane] = 0;
    for (unsigned rank = 7; rank > 0; rank--) {
        if (!read_rank(text, rank, planes) || !read_letter(text, '/')) return false;
    }
    return read_rank(text, 0, planes);
}

static bool read_side(const char **text, unsigned *state) {
    if (read_letter(text, 'w')) return true;
    *state |= CELLMATE_STATE_BLACK_TO_MOVE;
    return read_letter(text, 'b');
}

static bool read_castling(const char **text, unsigned *state) {
    if (read_letter(text, '-')) return true;
    for (unsigned right; (right = place_of(**text, "KQkq")); ++*text) {
        *state |= CELLMATE_PUT(1u << (right - 1), CELLMATE_STATE_CASTLING);
    }
    return *state & CELLMATE_STATE_CASTLING;
}

static unsigned piece_on(unsigned square, const uint64_t planes[]) {
    unsigned piece = 0;
    for (unsigned plane = 0; plane <= CELLMATE_PLANE_BLACK; plane++) {
        piece |= (unsigned)(planes[plane] >> square & 1) << plane;
    }
    return piece;
}

// The core checks only that the capture is legal, not that a pawn can have just passed.
static bool read_en_passant(const char **text, const uint64_t planes[], unsigned *state) {
    if (read_letter(text, '-')) return true;
    bool by_black = !(*state & CELLMATE_STATE_BLACK_TO_MOVE);
    unsigned square, pawn = CELLMATE_ROLE_PAWN | (unsigned)by_black << CELLMATE_PLANE_BLACK;
    if (!read_square(text, &square) || square / 8 != (by_black ? 5 : 2)) return false;
    unsigned from = by_black ? square + 8 : square - 8, to = by_black ? square - 8 : square + 8;
    if (piece_on(from, planes) || piece_on(square, planes) || piece_on(to, planes) != pawn) return false;
    *state |= CELLMATE_STATE_EN_PASSANT | CELLMATE_PUT(square % 8, CELLMATE_STATE_EN_PASSANT_FILE);
    return true;
}

cellmate_error cellmate_parse_fen(const char *fen, struct cellmate_position *position) {
    unsigned state = 0;
    read_spaces(&fen);
    bool whole = read_pieces(&fen, position->planes) && read_spaces(&fen) &&
                 read_side(&fen, &state) && read_spaces(&fen) &&
                 read_castling(&fen, &state) && read_spaces(&fen) &&
                 read_en_passant(&fen, position->planes, &state);
    unsigned halfmoves = read_spaces(&fen) ? read_counter(&fen) : 0;
    // The core does not keep the move's number.
    if (read_spaces(&fen)) read_counter(&fen);
    read_spaces(&fen);
    position->state = (uint16_t)(state | CELLMATE_PUT(halfmoves, CELLMATE_STATE_HALFMOVE_CLOCK));
    return whole && !*fen ? CELLMATE_OK : CELLMATE_BAD_FEN;
}

cellmate_error cellmate_parse_move(const char *text, uint16_t *move) {
    unsigned from, to;
    if (!read_square(&text, &from) || !read_square(&text, &to)) return CELLMATE_BAD_MOVE;
    unsigned role = place_of(*text, CELLMATE_ROLE_LETTERS);
    if (role >= CELLMATE_ROLE_KNIGHT && role <= CELLMATE_ROLE_QUEEN) text++;
    if (*text) return CELLMATE_BAD_MOVE;
    *move = (uint16_t)(CELLMATE_PUT(from, CELLMATE_MOVE_FROM) | CELLMATE_PUT(to, CELLMATE_MOVE_TO) |
                       CELLMATE_PUT(role, CELLMATE_MOVE_PROMOTION));
    return CELLMATE_OK;
}

void cellmate_format_move(uint16_t move, char text[CELLMATE_MOVE_TEXT_BYTES]) {
    unsigned squares[] = {CELLMATE_GET(move, CELLMATE_MOVE_FROM), CELLMATE_GET(move, CELLMATE_MOVE_TO)};
    for (unsigned index = 0; index < 2; index++) {
        *text++ = (char)(move ? 'a' + squares[index] % 8 : '0');
        *text++ = (char)(move ? '1' + squares[index] / 8 : '0');
    }
    unsigned role = CELLMATE_GET(move, CELLMATE_MOVE_PROMOTION);
    if (role) *text++ = CELLMATE_ROLE_LETTERS[role - 1];
    *text = '\0';
}

#define REFUSAL_CASE(cause, text) case cause: return text;

const char *cellmate_error_text(cellmate_error error) {
    switch (error) {
    case CELLMATE_OK: return "no error";
    CELLMATE_REFUSALS(REFUSAL_CASE)
    case CELLMATE_NOT_FOUND: return "no core's signature is at that address";
    case CELLMATE_NOT_CHESS: return "the core plays another game";
    case CELLMATE_TIMEOUT: return "the core did not answer in time";
    case CELLMATE_BUS_ERROR: return "the core turned down an access to its registers";
    case CELLMATE_BAD_FEN: return "the text is not a FEN of standard chess";
    case CELLMATE_BAD_MOVE: return "a move is two squares and an optional promotion, such as e2e4 or a7a8q";
    case CELLMATE_NO_SEARCH: return "no search is running";
    case CELLMATE_SEARCHING: return "the search has not ended";
    default: return "an error that this driver does not know";
    }
}
