// A core's worker: requests come in at a port, and responses go out.

import type { Message } from "../calls.js";
import type { Instance } from "./instance.js";
import { breathe } from "./pause.js";

export function serveCore(core: Instance, port: MessagePort): void {
  const waiting: Message[] = [];
  let busy = false;
  port.onmessage = async ({ data }: MessageEvent<Message[]>) => {
    waiting.push(...data);
    if (busy) return;
    do {
      const done = core.call("work", { requests: waiting.splice(0) });
      if (done.responses.length > 0) port.postMessage(done.responses);
      busy = done.busy;
      if (busy) await breathe();
    } while (busy);
  };
}
