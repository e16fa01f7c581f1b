// What the page and its workers tell each other.

import type { CallName, Game, News } from "../calls.js";

export type Order =
  | { kind: "load"; module: WebAssembly.Module }
  | { kind: "call"; name: CallName; given: object }
  | { kind: "serveCore"; port: MessagePort }
  | { kind: "runConsole"; ports: Record<Game, MessagePort> }
  | { kind: "shown"; pixels: ArrayBuffer };

/** Each call gets a `value` or a `refusal`, in order. */
export type Report =
  | { kind: "value"; value: unknown }
  | { kind: "refusal"; cause: string }
  | { kind: "frame"; pixels: ArrayBuffer }
  | { kind: "news"; news: News };

export function report(message: Report, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}
