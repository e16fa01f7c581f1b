// The console and its two cores, each in a worker, with a channel for each command port.

import { type Backend, type Game, today } from "./calls.js";
import { type Listener, Remote } from "./remote.js";

export class Machine {
  readonly console: Remote;
  readonly #cores: Record<Game, Remote>;

  constructor(module: WebAssembly.Module, listener: Listener) {
    this.console = new Remote(module, "console", listener);
    this.#cores = {
      chess: new Remote(module, "chess core", listener),
      gomoku: new Remote(module, "Gomoku core", listener),
    };
  }

  /** Refuses a sitting that cannot be read, and can then be given another. */
  async restore(saved: string | null): Promise<void> {
    await this.console.call("startConsole", { saved, today: today() });
  }

  async run(backend: Backend): Promise<void> {
    const [chess, gomoku] = await Promise.all([
      this.#startCore("chess", backend),
      this.#startCore("gomoku", backend),
    ]);
    this.console.order({ kind: "runConsole", ports: { chess, gomoku } }, [chess, gomoku]);
  }

  stop(): void {
    for (const worker of [this.console, ...Object.values(this.#cores)]) worker.stop();
  }

  async #startCore(game: Game, backend: Backend): Promise<MessagePort> {
    await this.#cores[game].call("startCore", { game, backend });
    const { port1, port2 } = new MessageChannel();
    this.#cores[game].order({ kind: "serveCore", port: port1 }, [port1]);
    return port2;
  }
}
