// The driver's work on the bus.
#include <stddef.h>

#include "cellmate.h"

#define TRY(step) \
    do { \
        cellmate_error failure = (step); \
        if (failure != CELLMATE_OK) return failure; \
    } while (0)

static uint32_t load(const struct cellmate *core, unsigned offset) {
    return *(volatile uint32_t *)(core->base + offset);
}

static void store(const struct cellmate *core, unsigned offset, uint32_t value) {
    *(volatile uint32_t *)(core->base + offset) = value;
}

// Reports the sticky bit once.
static cellmate_error read_status(const struct cellmate *core, uint32_t *status) {
    *status = load(core, CELLMATE_AT_STATUS);
    if (!(*status & CELLMATE_STATUS_ERROR)) return CELLMATE_OK;
    store(core, CELLMATE_AT_STATUS, CELLMATE_STATUS_ERROR);
    return CELLMATE_BUS_ERROR;
}

static cellmate_error await_room(const struct cellmate *core, bool drop_responses) {
    for (uint32_t reads = 0; reads < core->patience; reads++) {
        uint32_t status;
        TRY(read_status(core, &status));
        if (!(status & CELLMATE_STATUS_REQUEST_WAITS)) return CELLMATE_OK;
        if (drop_responses && status & CELLMATE_STATUS_RESPONSE_WAITS) store(core, CELLMATE_AT_TAKE, 0);
    }
    return CELLMATE_TIMEOUT;
}

static cellmate_error receive_within(const struct cellmate *core, uint32_t patience,
                                     struct cellmate_response *response) {
    for (uint32_t reads = 0; reads < patience; reads++) {
        uint32_t status;
        TRY(read_status(core, &status));
        if (!(status & CELLMATE_STATUS_RESPONSE_WAITS)) continue;
        uint32_t head = load(core, CELLMATE_AT_RESPONSE_HEAD);
        response->id = CELLMATE_GET(head, CELLMATE_HEAD_ID);
        response->kind = CELLMATE_GET(head, CELLMATE_HEAD_KIND);
        response->last = CELLMATE_GET(head, CELLMATE_HEAD_LAST);
        response->arg = CELLMATE_GET(head, CELLMATE_HEAD_ARG);
        response->data = load(core, CELLMATE_AT_RESPONSE_LOW);
        response->data |= (uint64_t)load(core, CELLMATE_AT_RESPONSE_HIGH) << 32;
        store(core, CELLMATE_AT_TAKE, 0);
        return CELLMATE_OK;
    }
    return CELLMATE_TIMEOUT;
}

static cellmate_error refusal_in(const struct cellmate_response *response) {
    return response->kind == CELLMATE_KIND_REFUSED ? response->arg : (cellmate_error)CELLMATE_OK;
}

static cellmate_error await_last_response(struct cellmate *core, struct cellmate_response *response) {
    for (uint32_t responses = 0; responses < core->patience; responses++) {
        TRY(cellmate_receive(core, response));
        if (response->id == core->id && response->last) return refusal_in(response);
    }
    return CELLMATE_TIMEOUT;
}

static cellmate_error write_register(struct cellmate *core, uint16_t address, uint64_t value) {
    return cellmate_call(core, CELLMATE_OP_WRITE_REGISTER, address, value, NULL);
}

static cellmate_error follow_search(struct cellmate *core, uint32_t patience,
                                    struct cellmate_result *result) {
    if (!core->searching) return CELLMATE_NO_SEARCH;
    struct cellmate_response response;
    uint32_t responses = 0;
    do {
        if (responses++ == patience) return CELLMATE_TIMEOUT;
        TRY(receive_within(core, patience, &response));
        if (response.kind == CELLMATE_KIND_REPORT && response.arg & CELLMATE_REPORT_COMPLETE) {
            core->depth = CELLMATE_GET(response.arg, CELLMATE_REPORT_DEPTH);
        }
    } while (!response.last);
    core->searching = false;
    TRY(refusal_in(&response));
    result->move = response.arg;
    result->score = (int16_t)CELLMATE_GET(response.data, CELLMATE_REPORT_SCORE);
    result->depth = core->depth;
    result->nodes = CELLMATE_GET(response.data, CELLMATE_REPORT_NODES);
    return CELLMATE_OK;
}

cellmate_error cellmate_open(struct cellmate *core, uintptr_t base, uint32_t patience) {
    core->base = base;
    core->patience = patience;
    core->searching = false;
    if (load(core, CELLMATE_AT_SIGNATURE) != CELLMATE_SIGNATURE) return CELLMATE_NOT_FOUND;
    cellmate_enable_interrupt(core, false);
    if (load(core, CELLMATE_AT_STATUS) & CELLMATE_STATUS_ERROR) {
        store(core, CELLMATE_AT_STATUS, CELLMATE_STATUS_ERROR);
    }
    // Counting on from an earlier program's id tells its responses from ours.
    core->id = CELLMATE_GET(load(core, CELLMATE_AT_REQUEST_HEAD), CELLMATE_HEAD_ID);

    struct cellmate_response identity;
    TRY(cellmate_call(core, CELLMATE_OP_IDENTIFY, 0, 0, &identity));
    if (CELLMATE_GET(identity.arg, CELLMATE_IDENTITY_GAME) != CELLMATE_GAME_CHESS) return CELLMATE_NOT_CHESS;
    return cellmate_new_game(core);
}

void cellmate_enable_interrupt(struct cellmate *core, bool enabled) {
    store(core, CELLMATE_AT_CONTROL, enabled ? CELLMATE_CONTROL_INTERRUPT : 0);
}

cellmate_error cellmate_send(struct cellmate *core, uint8_t opcode, uint16_t arg, uint64_t data) {
    TRY(await_room(core, false));
    core->id++;
    store(core, CELLMATE_AT_REQUEST_HEAD,
          CELLMATE_PUT(core->id, CELLMATE_HEAD_ID) | CELLMATE_PUT(opcode, CELLMATE_HEAD_OPCODE) |
              CELLMATE_PUT(arg, CELLMATE_HEAD_ARG));
    store(core, CELLMATE_AT_REQUEST_LOW, (uint32_t)data);
    store(core, CELLMATE_AT_REQUEST_HIGH, (uint32_t)(data >> 32));
    store(core, CELLMATE_AT_SEND, 0);
    return CELLMATE_OK;
}

cellmate_error cellmate_receive(struct cellmate *core, struct cellmate_response *response) {
    return receive_within(core, core->patience, response);
}

cellmate_error cellmate_call(struct cellmate *core, uint8_t opcode, uint16_t arg, uint64_t data,
                             struct cellmate_response *response) {
    struct cellmate_response unwanted;
    core->searching = false;
    TRY(await_room(core, true));
    TRY(cellmate_send(core, opcode, arg, data));
    return await_last_response(core, response ? response : &unwanted);
}

cellmate_error cellmate_new_game(struct cellmate *core) {
    return cellmate_call(core, CELLMATE_OP_NEW_GAME, 0, 0, NULL);
}

cellmate_error cellmate_set_position(struct cellmate *core, const struct cellmate_position *position) {
    for (uint16_t plane = 0; plane <= CELLMATE_PLANE_BLACK; plane++) {
        TRY(cellmate_call(core, CELLMATE_OP_SET_PLANE, plane, position->planes[plane], NULL));
    }
    return cellmate_call(core, CELLMATE_OP_SET_STATE, position->state, 0, NULL);
}

cellmate_error cellmate_play(struct cellmate *core, uint16_t move) {
    return cellmate_call(core, CELLMATE_OP_COMMIT, move, 0, NULL);
}

cellmate_error cellmate_search(struct cellmate *core, const struct cellmate_limits *limits,
                               struct cellmate_result *result) {
    TRY(cellmate_start_search(core, limits));
    return follow_search(core, core->patience, result);
}

cellmate_error cellmate_start_search(struct cellmate *core, const struct cellmate_limits *limits) {
    if (limits->depth > CELLMATE_MAX_DEPTH) return CELLMATE_REFUSAL_BAD_ARGUMENT;
    TRY(write_register(core, CELLMATE_REGISTER_NODE_LIMIT, limits->nodes));
    TRY(write_register(core, CELLMATE_REGISTER_CYCLE_LIMIT, limits->cycles));
    unsigned last_depth = limits->depth ? limits->depth : CELLMATE_MAX_DEPTH;
    unsigned depths = CELLMATE_PUT(1, CELLMATE_SEARCH_FIRST_DEPTH) |
                      CELLMATE_PUT(last_depth, CELLMATE_SEARCH_LAST_DEPTH);
    TRY(cellmate_send(core, CELLMATE_OP_SEARCH, (uint16_t)depths, 0));
    core->depth = 0;
    core->searching = true;
    return CELLMATE_OK;
}

cellmate_error cellmate_poll_search(struct cellmate *core, struct cellmate_result *result) {
    cellmate_error error = follow_search(core, 1, result);
    return error == CELLMATE_TIMEOUT ? (cellmate_error)CELLMATE_SEARCHING : error;
}

cellmate_error cellmate_stop_search(struct cellmate *core, struct cellmate_result *result) {
    if (!core->searching) return CELLMATE_NO_SEARCH;
    TRY(cellmate_send(core, CELLMATE_OP_STOP, 0, 0));
    TRY(follow_search(core, core->patience, result));
    struct cellmate_response done;
    return await_last_response(core, &done);
}
