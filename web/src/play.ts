// The view for playing: it starts the machine, and joins it to the controls and the store.

import type { Backend, Gesture, News, Transcript } from "./calls.js";
import { find, onSubmit, part } from "./dom.js";
import { download, followOpening, MOST_BYTES } from "./files.js";
import { Machine } from "./machine.js";
import { NewGameForm } from "./new-game.js";
import { causeOf, notify } from "./notice.js";
import type { Remote } from "./remote.js";
import { showTranscript } from "./scoresheet.js";
import { followGestures, Screen } from "./screen.js";
import { Store } from "./store.js";

const OPPONENTS: Record<Backend, string> = {
  gateware: "The gateware plays, simulated clock by clock.",
  twin: "The software twin plays: the gateware's moves, sooner. The console is still gateware.",
};

export class Play {
  readonly #module: WebAssembly.Module;
  readonly #positionChanged: (fen: string) => void;
  readonly #canvas = find("screen", HTMLCanvasElement);
  readonly #screen = new Screen(this.#canvas);
  readonly #tabs = new BroadcastChannel("cellmate");
  readonly #form = new NewGameForm((players) =>
    this.#ask((console) => console.call("newGame", { players })),
  );
  readonly #store = new Store(part("storage"));
  #machine: Machine | undefined;
  #running = false;
  #transcript: Transcript | undefined;

  constructor(module: WebAssembly.Module, positionChanged: (fen: string) => void) {
    this.#module = module;
    this.#positionChanged = positionChanged;
    this.#followControls();
    // Two tabs would overwrite each other's games, so the one that starts last has them.
    this.#tabs.onmessage = () => {
      this.#halt("The game has moved to another tab.", "Play here", () => location.reload());
    };
  }

  async start(): Promise<void> {
    this.#tabs.postMessage("started");
    this.#machine?.stop();
    this.#setRunning(false);
    part("loading").hidden = false;
    notify(part("curtain"), "Powering up…");
    const machine = new Machine(this.#module, {
      failed: (cause) => this.#halt(cause, "Start again from the last move", () => this.start()),
      frame: (pixels) => this.#screen.show(pixels),
      news: (news) => this.#take(news),
    });
    this.#machine = machine;
    await machine.restore(this.#store.sitting).catch((error) => {
      this.#store.spareSitting(causeOf(error));
      return machine.restore(null);
    });
    await machine.run(this.#store.backend);
    part("opponent").textContent = OPPONENTS[this.#store.backend];
  }

  #halt(cause: string, label: string, act: () => void): void {
    this.#machine?.stop();
    this.#setRunning(false);
    part("loading").hidden = true;
    notify(part("curtain"), cause, { label, act });
  }

  #setRunning(running: boolean): void {
    this.#running = running;
    for (const controls of document.querySelectorAll<HTMLFieldSetElement>("fieldset.live")) {
      controls.disabled = !running;
    }
    this.#canvas.ariaBusy = `${!running}`;
    if (!running) return;
    part("loading").hidden = true;
    notify(part("curtain"));
    if (document.activeElement === document.body) this.#canvas.focus({ preventScroll: true });
  }

  #take(news: News): void {
    if (!this.#running) this.#setRunning(true);
    this.#store.keep(news);
    const { transcript } = news;
    if (!transcript) return;
    showTranscript(this.#transcript, transcript);
    this.#transcript = transcript;
    this.#form.follow(transcript);
    const isChess = transcript.players.game === "chess";
    part("download").textContent = isChess ? "Download PGN" : "Download .psq";
    part("download-all").hidden = this.#store.earlier === "";
    this.#positionChanged(transcript.fen);
  }

  /** Makes a call for the user, and shows its warnings or why it was refused. */
  async #ask(call: (console: Remote) => Promise<string[] | null>): Promise<boolean> {
    try {
      if (!this.#running || !this.#machine) throw new Error("The console is not running");
      notify(part("notice"), (await call(this.#machine.console))?.join("\n"));
      return true;
    } catch (error) {
      notify(part("notice"), causeOf(error));
      return false;
    }
  }

  #act(gesture: Gesture): Promise<boolean> {
    return this.#ask((console) => console.call("act", { gesture }));
  }

  #followControls(): void {
    followGestures(this.#canvas, (gesture) => {
      if (this.#running) void this.#machine?.console.call("act", { gesture });
    });
    for (const control of part("buttons").querySelectorAll("button")) {
      const { key, button = "" } = control.dataset;
      control.onclick = () => this.#act(key ? { key } : { button });
    }
    const typed = find("typed", HTMLInputElement);
    onSubmit("move", async () => {
      if (await this.#act({ move: typed.value })) typed.value = "";
    });

    for (const backend of ["gateware", "twin"] as const) {
      const choice = find(backend, HTMLInputElement);
      choice.checked = backend === this.#store.backend;
      choice.onchange = () => {
        this.#store.choose(backend);
        void this.start();
      };
    }

    followOpening((name, text) =>
      this.#ask(async (console) => {
        if (text.size > MOST_BYTES) throw new Error(`${name} is over ${MOST_BYTES >> 20} MB`);
        const bytes = Array.from(new Uint8Array(await text.arrayBuffer()));
        return console.call("open", { name, bytes });
      }),
    );
    part("download").onclick = () => {
      const game = this.#transcript;
      if (game?.players.game === "chess") download("cellmate.pgn", game.pgn);
      else if (game) download("cellmate.psq", game.psq);
    };
    part("download-all").onclick = () => {
      download("cellmate-all.pgn", this.#store.earlier + (this.#transcript?.pgn ?? ""));
    };
  }
}
