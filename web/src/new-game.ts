// A form for what the console's start screen offers, which needs no sight of the picture.

import { GAMES, type Players, type Transcript } from "./calls.js";
import { find, onSubmit } from "./dom.js";

export class NewGameForm {
  readonly #game = find("new-game-game", HTMLSelectElement);
  readonly #mode = find("new-game-mode", HTMLSelectElement);
  readonly #level = find("new-game-level", HTMLSelectElement);
  #console: Pick<Transcript, "players" | "topLevels"> | undefined;

  constructor(begin: (players: Players) => void) {
    this.#game.onchange = () => this.#offerLevels();
    onSubmit("new-game", () => {
      const [index, levels] = [this.#game.selectedIndex, this.#console?.players.levels];
      const game = GAMES[index];
      if (!game || !levels) return;
      begin({
        game,
        mode: this.#mode.value,
        levels: levels.with(index, this.#level.selectedIndex),
      });
    });
  }

  /** Takes the console's settings whenever they change. */
  follow({ players, topLevels }: Transcript): void {
    if (JSON.stringify(players) === JSON.stringify(this.#console?.players)) return;
    this.#console = { players, topLevels };
    this.#game.value = players.game;
    this.#mode.value = players.mode;
    this.#offerLevels();
  }

  #offerLevels(): void {
    const index = this.#game.selectedIndex;
    const length = (this.#console?.topLevels[index] ?? 0) + 1;
    this.#level.replaceChildren(...Array.from({ length }, (_, level) => new Option(`${level}`)));
    this.#level.selectedIndex = this.#console?.players.levels[index] ?? 0;
  }
}
