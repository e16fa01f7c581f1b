// The built page on a plain file server, and a visitor who works it as a person would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "build/web");

/** As a plain server may, it knows no type for WebAssembly, and has the page in a folder. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const FOLDER = "/games/";

/** A place in the console's picture. */
export type Point = [number, number];

export const NEW_GAME_ROW: Point = [320, 384];

export function square(name: string): Point {
  return [44 + 56 * (name.charCodeAt(0) - 97), 44 + 56 * (8 - Number(name[1]))];
}

export function gomokuCell(name: string): Point {
  return [110 + 30 * (name.charCodeAt(0) - 97), 30 * Number(name.slice(1))];
}

export class Visitor {
  readonly page: Page;
  readonly address: string;
  readonly moves: Locator;
  readonly announcements: Locator;

  constructor(page: Page, address: string) {
    this.page = page;
    this.address = address;
    this.moves = page.locator("#moves > li > b");
    this.announcements = page.getByRole("log");
  }

  async arrive(): Promise<void> {
    await this.page.goto(this.address);
    await this.ready();
  }

  async ready(): Promise<void> {
    await expect(this.page.locator("#screen")).toHaveAttribute("aria-busy", "false");
  }

  async onPage([x, y]: Point): Promise<Point> {
    await this.page.locator("#screen").scrollIntoViewIfNeeded();
    const box = await this.page.locator("#screen").boundingBox();
    if (!box) throw new Error("the screen is hidden");
    return [box.x + ((x + 0.5) * box.width) / 640, box.y + ((y + 0.5) * box.height) / 480];
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.page.mouse.move(...(await this.onPage(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.onPage(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async click(at: Point): Promise<void> {
    await this.drag(at, at);
  }

  async tap(at: Point): Promise<void> {
    await this.page.touchscreen.tap(...(await this.onPage(at)));
  }

  /** A finger's quick drag. Its touches carry their times, so it is as quick on any machine. */
  async flick(from: Point, to: Point): Promise<void> {
    const finger = await this.page.context().newCDPSession(this.page);
    const touches = [
      ["touchStart", [await this.onPage(from)]],
      ["touchMove", [await this.onPage(to)]],
      ["touchEnd", []],
    ] as const;
    const began = Date.now();
    for (const [index, [type, points]] of touches.entries()) {
      await finger.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y]) => ({ x, y })),
        timestamp: (began + 10 * index) / 1000,
      });
    }
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async type(move: string): Promise<void> {
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  async begin(game: string, side: string, level: number | "top"): Promise<void> {
    await this.#unfold("New game");
    await this.page.locator("#new-game-game").selectOption(game);
    await this.page.locator("#new-game-mode").selectOption(side);
    const levels = this.page.locator("#new-game-level");
    const index = level === "top" ? (await levels.locator("option").count()) - 1 : level;
    await levels.selectOption({ index });
    await this.press("Begin");
    await this.hears("The board");
  }

  async paste(text: string): Promise<void> {
    await this.#unfold("Open a game or a position");
    await this.page.getByLabel("PGN or FEN", { exact: true }).fill(text);
    await this.press("Open");
  }

  async download(button: string): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFile(await (await download).path(), "utf8");
  }

  async hears(text: string): Promise<void> {
    await expect(this.announcements).toContainText(text);
  }

  /** Waits until the picture shows a white piece in the middle of a square, or shows none. */
  async seesWhitePiece(name: string, there: boolean): Promise<void> {
    const isWhite = (canvas: HTMLCanvasElement, [x, y]: Point): boolean => {
      const scale = canvas.width / 640;
      const pixel = canvas.getContext("2d")?.getImageData(scale * (x - 4), scale * (y + 8), 1, 1);
      return pixel?.data.every((part) => part >= 0xdd) ?? false;
    };
    await expect
      .poll(() => this.page.locator("#screen").evaluate(isWhite, square(name)))
      .toBe(there);
  }

  async #unfold(name: string): Promise<void> {
    const closed = this.page.locator("details:not([open]) > summary", { hasText: name });
    if (await closed.count()) await closed.click();
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page }, use) => {
    const server = createServer(async ({ url = "" }, response) => {
      const name = url.startsWith(FOLDER) ? url.slice(FOLDER.length) || "index.html" : "missing";
      const body = await readFile(join(SITE, name)).catch(() => null);
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
    const strays: string[] = [];
    page.on("request", (request) => {
      if (!request.url().startsWith(address)) strays.push(request.url());
    });
    await use(new Visitor(page, address));
    server.closeAllConnections();
    server.close();
    expect(strays, "requests outside the page's folder").toEqual([]);
  },
});
