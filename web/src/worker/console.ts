// The console's worker: it scans frame after frame, and carries the ports' traffic to the cores.

import { GAMES, type Game, HEIGHT, type Message, today, WIDTH } from "../calls.js";
import type { Instance } from "./instance.js";
import { report } from "./messages.js";
import { breathe, sleep } from "./pause.js";

const FRAME_MILLISECONDS = 1000 / 60;

export class ConsoleLoop {
  /** A page that has not given these back is behind, and skips frames. */
  readonly spare = [0, 1].map(() => new ArrayBuffer(4 * WIDTH * HEIGHT));
  wake: () => void = () => {};

  async run(machine: Instance, ports: Record<Game, MessagePort>): Promise<never> {
    for (const game of GAMES) {
      ports[game].onmessage = ({ data }: MessageEvent<Message[]>) => {
        machine.call("respond", { game, responses: data });
      };
    }
    for (;;) {
      const began = performance.now();
      await this.#scanFrame(machine, ports);
      this.#show(machine);
      await sleep(FRAME_MILLISECONDS - (performance.now() - began));
      const milliseconds = performance.now() - began;
      const news = machine.call("endFrame", { milliseconds, today: today() });
      if (news.saved || news.closed || news.transcript) report({ kind: "news", news });
      if (news.asleep) {
        await new Promise<void>((wake) => {
          this.wake = wake;
        });
      }
    }
  }

  async #scanFrame(machine: Instance, ports: Record<Game, MessagePort>): Promise<void> {
    for (;;) {
      const scanned = machine.call("scan", {});
      for (const game of GAMES) {
        if (scanned[game].length > 0) ports[game].postMessage(scanned[game]);
      }
      if (scanned.complete) return;
      await breathe();
    }
  }

  #show(machine: Instance): void {
    const pixels = this.spare.pop();
    if (!pixels) return;
    new Uint8Array(pixels).set(machine.picture());
    report({ kind: "frame", pixels }, [pixels]);
  }
}
