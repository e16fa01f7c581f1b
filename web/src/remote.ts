// A worker, from the page's side.

import { type Arguments, type CallName, type News, Refusal, type Reply } from "./calls.js";
import type { Order, Report } from "./worker/messages.js";

export interface Listener {
  /** The worker has died. Its open calls are never answered. */
  failed(cause: string): void;
  frame?(pixels: ArrayBuffer): void;
  news?(news: News): void;
}

export class Remote {
  readonly #worker: Worker;
  readonly #open: { resolve(value: unknown): void; reject(error: Refusal): void }[] = [];

  constructor(module: WebAssembly.Module, name: string, listener: Listener) {
    this.#worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module", name });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop();
      const cause = event.message?.replace(/^Uncaught (\w*Error: )?/, "");
      listener.failed(`The ${name} has stopped: ${cause || "its script could not be loaded"}.`);
    };
    this.#worker.onmessage = ({ data: report }: MessageEvent<Report>) => {
      switch (report.kind) {
        case "value":
          return this.#open.shift()?.resolve(report.value);
        case "refusal":
          return this.#open.shift()?.reject(new Refusal(report.cause));
        case "news":
          return listener.news?.(report.news);
        case "frame":
          listener.frame?.(report.pixels);
          return this.order({ kind: "shown", pixels: report.pixels }, [report.pixels]);
      }
    };
    this.order({ kind: "load", module });
  }

  order(order: Order, transfer: Transferable[] = []): void {
    this.#worker.postMessage(order, transfer);
  }

  call<Name extends CallName>(name: Name, given: Arguments<Name>): Promise<Reply<Name>> {
    this.order({ kind: "call", name, given });
    return new Promise((resolve, reject) => this.#open.push({ resolve, reject }));
  }

  stop(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
