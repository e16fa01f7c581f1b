// What the browser keeps between visits. docs/web.md describes the three items.

import type { Backend, News } from "./calls.js";
import { causeOf, notify } from "./notice.js";

type Item = "sitting" | "earlier" | "backend";

function read(item: Item): string | null {
  try {
    return localStorage.getItem(`cellmate.${item}`);
  } catch {
    // The first write fails too, and says so.
    return null;
  }
}

export class Store {
  sitting = read("sitting");
  /** The PGN of the games that have been left. */
  earlier = read("earlier") ?? "";
  backend: Backend = read("backend") === "twin" ? "twin" : "gateware";
  readonly #warning: HTMLElement;
  readonly #unwritten = new Set<Item>();
  #sparesSitting = false;

  constructor(warning: HTMLElement) {
    this.#warning = warning;
  }

  keep({ saved, closed }: News): void {
    this.earlier += closed;
    this.sitting = saved ?? this.sitting;
    if (closed) this.#unwritten.add("earlier");
    if (saved) this.#unwritten.add("sitting");
    this.#write();
  }

  choose(backend: Backend): void {
    this.backend = backend;
    this.#unwritten.add("backend");
    this.#write();
  }

  /** Leaves a stored sitting that cannot be read as it is, until the user gives it up. */
  spareSitting(cause: string): void {
    this.sitting = null;
    this.#sparesSitting = true;
    const text = `The stored game cannot be read: ${cause}. Nothing is saved while it is kept.`;
    const act = (): void => {
      this.#sparesSitting = false;
      notify(this.#warning);
      this.#write();
    };
    notify(this.#warning, text, { label: "Discard it", act });
  }

  #write(): void {
    if (this.#sparesSitting) return;
    try {
      // A game goes to the earlier ones before the sitting drops it.
      for (const item of ["earlier", "sitting", "backend"] as const) {
        if (this.#unwritten.has(item)) localStorage.setItem(`cellmate.${item}`, this[item] ?? "");
        this.#unwritten.delete(item);
      }
      notify(this.#warning);
    } catch (error) {
      const text = `This browser does not store the game, so download it to keep it. ${causeOf(error)}`;
      if (this.#warning.textContent !== text) notify(this.#warning, text);
    }
  }
}
