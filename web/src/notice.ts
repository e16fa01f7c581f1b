// A message that stays until it is replaced, perhaps with a button that deals with it.

import { make } from "./dom.js";

export interface Remedy {
  label: string;
  act(): void;
}

/** With no text, it hides the message. */
export function notify(place: HTMLElement, text = "", remedy?: Remedy): void {
  place.replaceChildren(...(text ? [make("p", "", text)] : []));
  if (!remedy) return;
  const button = make("button", "", remedy.label);
  button.onclick = remedy.act;
  place.append(button);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
