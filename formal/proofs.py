"""What is proved, and the faults that each proof must catch. docs/proofs.md describes them."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Fault:
    """An edit to a copy of a source, and the label of the assertion that must then fail."""

    caught_by: str
    source: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Proof:
    name: str
    top: str
    sources: list[str]
    faults: list[Fault]
    # The steps of the induction.
    depth: int = 3
    parameters: dict[str, int] = field(default_factory=dict)
    unrelated_clocks: bool = False
    # The labels of assertions that rest on more of the core than the proof holds.
    left_to_simulation: list[str] = field(default_factory=list)
    # If there are any, these assertions alone are proved.
    only: list[str] = field(default_factory=list)
    # Signals that are cut from their logic, and may have any value.
    free: list[str] = field(default_factory=list)
    slow: bool = False


def sources(names: str) -> list[str]:
    return [f"cm_{name}.sv" for name in names.split()]


def faults(source: str, **edits: tuple[str, str]) -> list[Fault]:
    return [Fault(label, f"cm_{source}.sv", *edit) for label, edit in edits.items()]


CHESS = "link_pkg chess_link_pkg planes_pkg chess_pkg"
WISHBONE = "link_pkg wishbone reset_first register_map_proof"

FIFO = Proof(
    "fifo",
    "cm_fifo",
    sources("fifo reset_first fifo_proof"),
    faults(
        "fifo",
        keeps_order=("if (writes) words[", "if (in_valid_i) words["),
        has_its_capacity=("{!read_q[AddressBits], ", "{read_q[AddressBits], "),
        offers_all_it_holds=("reads || out_valid_o && !out_ready_i", "reads"),
    ),
    depth=2,
    parameters={"Width": 8, "AddressBits": 2},
)

FIFO_AS_BUILT = replace(
    FIFO,
    name="fifo-as-built",
    faults=faults("fifo", keeps_order=("out_o <= words[read_q", "out_o <= words[write_q")),
    depth=1,
    parameters={"Width": 96, "AddressBits": 7},
    slow=True,
)

CROSSING = Proof(
    "crossing",
    "cm_crossing",
    sources("synchronizer crossing crossing_proof"),
    faults(
        "crossing",
        word_has_settled=("sent_seen != taken_q", "sent_q != taken_q"),
        overwrites_no_word=("sent_q == taken_seen", "sent_q == sent_seen"),
        gives_each_word_once=("if (out_rst_i) taken_q <= 1'b0;", ""),
        arrives_in_two_edges=("out_ready_i) taken_q <=", "1'b1) taken_q <="),
    ),
    depth=2,
    unrelated_clocks=True,
)

PORT_ARBITER = Proof(
    "port-arbiter",
    "cm_port_arbiter",
    sources("link_pkg port_arbiter reset_first port_arbiter_proof"),
    faults(
        "port_arbiter",
        ends_no_other_search=("open_d == '0 && (", "("),
        answers_who_asked=(" && core_response_i.last;", ";"),
        takes_turns=("(finishes || !core_request_valid_o)", "!core_request_valid_o"),
    ),
)

PORT_GUARD = Proof(
    "port-guard",
    "cm_port_guard",
    sources("link_pkg port_guard reset_first port_guard_proof"),
    faults(
        "port_guard",
        swallows_responses=("if (!busy_o) clearing_o", "if (finishes) clearing_o"),
        stops_the_search_once=("if (starts) stop_due_q <= 1'b0;", ""),
        knows_when_busy=("has_room = open_q != '1", "has_room = 1'b1"),
    ),
)

WISHBONE_ERR = Proof(
    "wishbone",
    "cm_wishbone",
    sources(WISHBONE),
    faults(
        "wishbone",
        holds_its_request=("!wb_we_i || !request_valid_o", "1'b1"),
        ends_in_its_second_cycle=("addressed && !ack_q && !err_q", "addressed && !ack_q"),
        takes_only_when_told=("writes && wb_adr_i == AtTake", "begins && wb_adr_i == AtTake"),
    ),
)

WISHBONE_ACK = replace(
    WISHBONE_ERR,
    name="wishbone-ack-errors",
    faults=faults(
        "wishbone",
        reads_as_mapped=(
            "if (begins && !allowed) failed_q <= 1'b1",
            "failed_q <= begins && !allowed",
        ),
        sends_what_was_written=("begins && allowed && wb_we_i", "begins && wb_we_i"),
    ),
    parameters={"AckErrors": 1},
)

AXI_ERR = Proof(
    "axi-lite",
    "cm_axi_lite",
    sources(f"{WISHBONE} axi_lite axi_lite_proof"),
    faults(
        "axi_lite",
        returns_write_result=("axi_bresp_o <= err ? SlaveError : Okay", "axi_bresp_o <= Okay"),
        responds_once=("axi_arvalid_i && !axi_rvalid_o", "axi_arvalid_i"),
        starves_neither=(
            "else if (axi_arvalid_i &&",
            "else if (!axi_awvalid_i && axi_arvalid_i &&",
        ),
    ),
    depth=8,
)

AXI_ACK = replace(
    AXI_ERR,
    name="axi-lite-ack-errors",
    faults=faults("axi_lite", returns_read_result=(".AckErrors(AckErrors)", ".AckErrors(0)")),
    parameters={"AckErrors": 1},
)

RING = Proof(
    "ring",
    "cm_ring",
    sources(f"{CHESS} ring_pkg moves_pkg arbiter_pkg search_pkg ring reset_first ring_proof"),
    faults(
        "ring",
        never_dies=("occupied_q <= occupied;", "occupied_q <= hold_i ? '0 : occupied;"),
        loses_no_lap=("occupied_q.finish && leave_o.todo != TaskNone", "occupied_q.finish"),
        every_search_joins=("leave_o.search + 2'd1", "leave_o.search + 2'd2"),
    ),
    left_to_simulation=["plies_fit"],
)

DEEPENING = Proof(
    "deepening",
    "cm_deepening",
    sources(f"{CHESS} ring_pkg moves_pkg arbiter_pkg search_pkg")
    + sources("deepening reset_first deepening_proof"),
    faults(
        "deepening",
        makes_progress=("ply_q <= ply_q + 7'd1;", ""),
        obeys_a_stop=("complete_q <= !stopped_i && ", "complete_q <= "),
    ),
)

COMMANDS = Proof(
    "commands",
    "cm_commands",
    sources(f"{CHESS} walk_pkg commands reset_first commands_proof"),
    faults(
        "commands",
        makes_progress=("plane_q <= plane_q + 2'd1;", ""),
        answers_or_listens=("{!silent_q, 1'b0, Idle}", "{!silent_q, silent_q, Idle}"),
        answers_what_was_asked=("search_o, filter_move_o, sweep_o, memory_q}", "sweep_o}"),
    ),
)

WALKER = Proof(
    "walker",
    "cm_walker",
    sources(f"{CHESS} ring_pkg walk_pkg walker reset_first walker_proof"),
    faults(
        "walker", makes_progress=("{WalkTidy, state_i.en_passant", "{walk_q, state_i.en_passant")
    ),
)

ARBITER = Proof(
    "arbiter",
    "cm_arbiter_proof",
    sources(f"{CHESS} moves_pkg arbiter_pkg arbiter_proof"),
    faults(
        "arbiter_pkg",
        picks_what_is_on_offer=("{offers(remaining, guide.hints[index]), ", "{1'b1, "),
        gives_up_only_when_empty=("anything |= ", "anything = "),
        strikes_just_the_pair=("pair.role == 3'(index + 1), only", "1'b1, only"),
    ),
    depth=1,
)

PICKER = Proof(
    "picker",
    "cm_picker",
    sources(f"{CHESS} ring_pkg moves_pkg arbiter_pkg ram stack aggressor picker"),
    faults(
        "picker",
        picks_what_is_on_offer=(
            "picked = best_pair(pair_remaining_q",
            "picked = best_pair(remaining_q",
        ),
    ),
    depth=1,
    only=["picks_what_is_on_offer", "will_pick_what_is_on_offer"],
    free=["remaining_q", "view_q"],
    slow=True,
)

ATTACK_ARRAY = Proof(
    "attack-array",
    "cm_attack_array",
    sources(f"{CHESS} attack_array attack_array_proof"),
    faults("planes_pkg", finds_the_attacks=("hop < 7", "hop < 6"))
    + faults("attack_array", finds_the_check=("beside(our_king) << 8", "beside(our_king) >> 8")),
    depth=1,
    slow=True,
)

PROOFS = [
    FIFO,
    FIFO_AS_BUILT,
    CROSSING,
    PORT_ARBITER,
    PORT_GUARD,
    WISHBONE_ERR,
    WISHBONE_ACK,
    AXI_ERR,
    AXI_ACK,
    RING,
    DEEPENING,
    COMMANDS,
    WALKER,
    ARBITER,
    PICKER,
    ATTACK_ARRAY,
]
