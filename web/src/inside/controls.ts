// Clocks the inside view's core: a step at a time, slowly, or to the search's end.

import type { Sight, Stride } from "../calls.js";
import { find, part } from "../dom.js";
import { causeOf, notify } from "../notice.js";
import { Remote } from "../remote.js";
import { showSight } from "./panels.js";

const SLOW_MILLISECONDS = 400;

export class Inside {
  readonly #module: WebAssembly.Module;
  readonly #depth = find("depth", HTMLSelectElement);
  readonly #steps = find("steps", HTMLFieldSetElement);
  #core: Remote | undefined;
  #shown = false;
  #fen: string | undefined;
  /** The position that the core has been given. */
  #searched: string | undefined;
  /** Stands for the run under way, which ends when it is replaced. */
  #run: { button: HTMLElement } | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    part("step-clock").onclick = () => this.#stepOnce("clock");
    part("step-node").onclick = () => this.#stepOnce("node");
    part("run-slowly").onclick = () => this.#toggle("run-slowly", "clock", SLOW_MILLISECONDS);
    part("run-on").onclick = () => this.#toggle("run-on", "run", 0);
    part("restart").onclick = () => this.#restart();
    this.#depth.onchange = () => this.#restart();
  }

  setShown(shown: boolean): void {
    this.#shown = shown;
    if (!shown) this.#halt();
    this.#follow();
  }

  setPosition(fen: string): void {
    this.#fen = fen;
    this.#follow();
  }

  #follow(): void {
    if (this.#shown && this.#fen !== this.#searched) void this.#restart();
  }

  async #restart(): Promise<void> {
    const fen = this.#fen;
    if (!fen) return;
    this.#halt();
    this.#searched = fen;
    this.#steps.disabled = true;
    if (!this.#core) notify(part("inside-notice"), "Powering up…");
    this.#core ??= new Remote(this.#module, "inside view's core", {
      failed: (cause) => {
        this.#halt();
        this.#core = undefined;
        this.#steps.disabled = true;
        notify(part("inside-notice"), cause, { label: "Start again", act: () => this.#restart() });
      },
    });
    try {
      this.#show(await this.#core.call("look", { fen, depth: Number(this.#depth.value) }));
      notify(part("inside-notice"));
    } catch (error) {
      notify(part("inside-notice"), causeOf(error));
    }
  }

  #show(sight: Sight): void {
    showSight(sight);
    this.#steps.disabled = sight.done;
    if (sight.done) this.#halt();
  }

  async #step(stride: Stride): Promise<void> {
    if (this.#core) this.#show(await this.#core.call("step", { stride }));
  }

  #stepOnce(stride: Stride): Promise<void> {
    this.#halt();
    return this.#step(stride);
  }

  async #toggle(id: string, stride: Stride, milliseconds: number): Promise<void> {
    const run = { button: part(id) };
    const wasRunning = this.#run?.button === run.button;
    this.#halt();
    if (wasRunning) return;
    this.#run = run;
    run.button.ariaPressed = "true";
    while (this.#run === run) {
      await this.#step(stride);
      await new Promise((resume) => setTimeout(resume, milliseconds));
    }
  }

  #halt(): void {
    if (this.#run) this.#run.button.ariaPressed = "false";
    this.#run = undefined;
  }
}
