// The 64 cells, as White sees them.

import type { Pieces, Plane } from "../calls.js";
import { make } from "../dom.js";

const ROLE_LETTERS = "pnbrqk";

/** The solid figures serve both sides. The selector after one keeps it from becoming an emoji. */
function figure(role: number): string {
  return `${"♟♞♝♜♛♚"[role]}\ufe0e`;
}

export interface Marks {
  lit?: Plane;
  winner?: string | null;
  /** Written in a square's corner. */
  notes?: Record<string, string>;
}

function cell(square: string, letter: string | undefined, marks: Marks): HTMLElement {
  const element = make("div", "cell");
  element.dataset.square = square;
  element.title = square;
  element.classList.toggle("lit", marks.lit?.includes(square) ?? false);
  element.classList.toggle("winner", marks.winner === square);
  if (letter) {
    const side = letter === letter.toLowerCase() ? "black" : "white";
    element.append(
      make("span", `piece ${side}`, figure(ROLE_LETTERS.indexOf(letter.toLowerCase()))),
    );
  }
  const note = marks.notes?.[square];
  if (note) element.append(make("span", "note", note));
  return element;
}

/** `label` stands for the picture in a screen reader. */
export function grid(label: string, pieces: Pieces, marks: Marks = {}): HTMLElement {
  const squares = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));
  const element = make("div", "grid", ...squares.map((at) => cell(at, pieces[at], marks)));
  element.role = "img";
  element.ariaLabel = label;
  return element;
}
