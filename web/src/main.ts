// The page: it loads the module, and switches between the two views.

import { part } from "./dom.js";
import { Inside } from "./inside/controls.js";
import { loadModule } from "./load.js";
import { causeOf, notify } from "./notice.js";
import { Play } from "./play.js";

let inside: Inside | undefined;

function showView(): void {
  const shown = location.hash === "#inside" ? "inside" : "play";
  for (const view of ["play", "inside"]) {
    part(`${view}-view`).hidden = view !== shown;
    part(`${view}-tab`).ariaCurrent = view === shown ? "page" : null;
  }
  inside?.setShown(shown === "inside");
}

addEventListener("hashchange", showView);
showView();
notify(part("curtain"), "Loading the gateware…");
try {
  const module = await loadModule((bytes) => {
    part("loaded").textContent = `${Math.round(bytes / 1000)} kB`;
  });
  part("loaded").textContent = "";
  inside = new Inside(module);
  showView();
  await new Play(module, (fen) => inside?.setPosition(fen)).start();
} catch (error) {
  part("loading").hidden = true;
  notify(part("curtain"), `Cellmate cannot start: ${causeOf(error)}.`);
}
