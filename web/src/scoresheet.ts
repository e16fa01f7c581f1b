// The game as text: a list to read, and announcements for screen readers.

import type { Transcript } from "./calls.js";
import { make, part } from "./dom.js";

const SCREENS: Record<Transcript["screen"], string> = {
  start: "Start screen",
  play: "The board",
  menu: "Menu. Escape closes it",
  setUp: "Setting up a position",
};

function changes(before: Transcript | undefined, now: Transcript): string[] {
  const said: string[] = [];
  const [old, moves] = [before?.moves ?? [], now.moves];
  const agrees = old
    .slice(0, moves.length)
    .every((move, ply) => move.spoken === moves[ply]?.spoken);
  if (now.screen !== before?.screen) said.push(SCREENS[now.screen]);
  if (!before || !agrees || moves.length > old.length + 2 || moves.length < old.length - 2) {
    const last = moves.at(-1);
    said.push(now.title, last ? `The last move was ${last.spoken}` : "No move has been made");
  } else {
    said.push(...moves.slice(old.length).map((move) => move.spoken));
    said.push(...old.slice(moves.length).map((move) => `Taken back, ${move.spoken}`));
  }
  if (now.result && now.result !== before?.result) said.push(now.result);
  return said;
}

export function showTranscript(before: Transcript | undefined, now: Transcript): void {
  part("title").textContent = now.title;
  part("result").textContent = now.result;
  const entries = now.moves.map(({ written, comments }) =>
    make("li", "", make("b", "", written), ...comments.map((text) => make("i", "", ` ${text}`))),
  );
  const list = part("moves");
  list.replaceChildren(...entries);
  if (now.moves.length !== before?.moves.length) list.scrollTop = list.scrollHeight;
  part("announcements").append(...changes(before, now).map((text) => make("p", "", `${text}.`)));
}
