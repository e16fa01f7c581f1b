// Draws what the core's probes have shown.

import type { Plane, Sight } from "../calls.js";
import { make, part } from "../dom.js";
import { grid } from "./grid.js";

const ROLES = ["Pawns", "Knights", "Bishops", "Rooks", "Queens", "King"];
const LETTERS = "PNBRQK";

function listed(plane: Plane): string {
  return plane.join(" ") || "none";
}

function row(classes: string, cells: string[]): HTMLElement {
  return make("tr", classes, ...cells.map((text) => make("td", "", text)));
}

function showArray({ board, side, attacks, guarded }: Sight["array"]): void {
  const planes = [...attacks, guarded].map((lit, index) => {
    const name = ROLES[index] ?? "The other side";
    const picture = grid(`${name}: ${listed(lit)}`, board, { lit });
    return make(
      "figure",
      index < ROLES.length ? "" : "theirs",
      picture,
      make("figcaption", "", name),
    );
  });
  part("planes").replaceChildren(...planes);
  part("planes-side").textContent = `The planes hold ${side}'s attacks.`;
}

function showCaptures({ board, values, winner }: Sight["captures"]): void {
  const signed = Object.entries(values).map(([at, gain]) => [
    at,
    gain > 0 ? `+${gain}` : `${gain}`,
  ]);
  const label = `Capture values: ${signed.map((pair) => pair.join(" ")).join(", ") || "none"}`;
  const marks = { lit: Object.keys(values), winner, notes: Object.fromEntries(signed) };
  part("captures").replaceChildren(grid(label, board, marks));
  part("best-capture").textContent = winner ? `The best is on ${winner}.` : "Nothing can be taken.";
}

function showArbiter({ board, remaining, tiers, tier, target, winner }: Sight["arbiter"]): void {
  const notes: Record<string, string> = {};
  remaining.forEach((plane, role) => {
    for (const square of plane) notes[square] = (notes[square] ?? "") + LETTERS[role];
  });
  const lit = Object.keys(notes);
  const picture = grid(`Targets left: ${listed(lit)}`, board, { lit, winner: target, notes });
  part("targets").replaceChildren(picture);
  const ladder = tiers.map((name, index) => make("li", index === tier ? "now" : "", name));
  part("tiers").replaceChildren(...ladder);
  part("winner").textContent = target
    ? `Winner: ${winner}, as "${tiers[tier]}".`
    : "No move is left.";
}

function showPipeline({ stages, beat: now, trail }: Sight): void {
  const rows = stages
    .filter(({ beat }) => beat !== "idle")
    .map(({ beat, clock, holds }) =>
      row(beat === now ? "now" : "", [beat, `${clock ?? ""}`, holds]),
    );
  part("stages").replaceChildren(...rows);
  part("trail").textContent = trail.join(" ");
}

export function showSight(sight: Sight): void {
  part("panels").hidden = false;
  part("clock").textContent = `${sight.clock}`;
  part("nodes").textContent = `${sight.nodes}`;
  part("beat").textContent = sight.beat;
  part("answer").textContent = sight.answer;
  const pieces = Object.entries(sight.board).map(([square, letter]) => letter + square);
  part("board").replaceChildren(grid(`The board: ${pieces.join(" ")}`, sight.board));
  part("side").textContent = `${sight.side} is to move.`;
  part("stack").replaceChildren(...sight.stack.map((frame) => row("", frame)));
  showArray(sight.array);
  showCaptures(sight.captures);
  showArbiter(sight.arbiter);
  showPipeline(sight);
}
