// `make bench-web`: the download's size, and frames a second while the gateware's chess core thinks.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { SITE, test } from "./site.js";

const FEN = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN1P/PP1N1PP1/R2QKB1R w KQ - 1 8";
const SEARCHES = 4;

/** Runs in the page: counts the frames drawn from the player's move to the computer's reply. */
function watchSearch(canvas: HTMLCanvasElement): Promise<{ frames: number; seconds: number }> {
  const context = canvas.getContext("2d");
  const list = document.getElementById("moves");
  if (!context || !list) throw new Error("the page has changed");
  let [frames, began] = [0, 0];
  const { promise, resolve } = Promise.withResolvers<{ frames: number; seconds: number }>();
  context.drawImage = (...given: unknown[]) => {
    Reflect.apply(CanvasRenderingContext2D.prototype.drawImage, context, given);
    if (list.children.length === 0) began = performance.now();
    else if (list.children.length === 1) frames += 1;
    else resolve({ frames, seconds: (performance.now() - began) / 1000 });
  };
  return promise;
}

test("the download", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true });
  const contents = files
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name));
  const bytes = contents.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  console.log(`${Math.round(bytes / 1000)} kB gzipped, in ${contents.length} files`);
});

test("the picture", async ({ visitor, page }) => {
  const began = performance.now();
  await visitor.arrive();
  console.log(`${((performance.now() - began) / 1000).toFixed(1)} s to start`);
  await visitor.begin("Chess", "White", "top");
  for (let search = 0; search < SEARCHES; search++) {
    await visitor.paste(FEN);
    await expect(page.locator("#pasted")).toHaveValue("");
    await expect(visitor.moves).toHaveCount(0);
    const watched = page.locator("#screen").evaluate(watchSearch);
    await visitor.type("Bd3");
    const { frames, seconds } = await watched;
    console.log(`${(frames / seconds).toFixed(1)} frames a second for ${seconds.toFixed(1)} s`);
  }
});
