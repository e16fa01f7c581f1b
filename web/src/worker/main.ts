// The script of every worker. The page's orders make it a console, a core or the inside view.

import { Refusal } from "../calls.js";
import { ConsoleLoop } from "./console.js";
import { serveCore } from "./core.js";
import { Instance } from "./instance.js";
import { type Order, report } from "./messages.js";

let instance: Instance;
let loop: ConsoleLoop | undefined;

// Only an error, and not a broken promise, reaches the page by itself.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  switch (order.kind) {
    case "load":
      instance = new Instance(order.module);
      break;
    case "call":
      try {
        report({ kind: "value", value: instance.call(order.name, order.given) });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        report({ kind: "refusal", cause: error.message });
      }
      loop?.wake();
      break;
    case "serveCore":
      serveCore(instance, order.port);
      break;
    case "runConsole":
      loop = new ConsoleLoop();
      void loop.run(instance, order.ports);
      break;
    case "shown":
      loop?.spare.push(order.pixels);
      break;
  }
});
