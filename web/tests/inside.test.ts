import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import type { Backend, Message } from "../src/calls.js";
import { ROOT, test } from "./site.js";

/** Black is to move, so the core holds the board upside down. No piece is pinned. */
const FEN = "r3k2r/pp1b1ppp/1qn1p3/3pPn2/3P4/P1N2N2/1P2BPPP/R1BQ1RK1 b kq - 2 11";
const BLACK = "a8 e8 h8 a7 b7 d7 f7 g7 h7 b6 c6 e6 d5 f5".split(" ");
const DEPTH = "8";

interface Native {
  modelTargets: string[][];
  requests: Message[];
  responses: Message[];
  best: string;
  score: number;
  nodes: number;
}

let native: Native;
test.beforeAll(() => {
  const program = process.env.NATIVE_REPLIES ?? join(ROOT, "target/debug/examples/native_replies");
  native = JSON.parse(execFileSync(program, [FEN, DEPTH]).toString());
});

async function litSquares(picture: Locator): Promise<string[]> {
  return picture
    .locator(".lit")
    .evaluateAll((cells) => cells.map((cell) => cell.getAttribute("title") ?? "").sort());
}

test("the inside view steps, with the model's planes and the native search", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.paste(FEN);
  await visitor.hears("The board");
  await page.getByRole("link", { name: "Look inside" }).click();
  await expect(page.locator("#beat")).toHaveText("decide");
  // An officer may go to whatever it attacks, except a piece of its own side.
  for (const role of [1, 2, 3, 4]) {
    const attacked = await litSquares(page.locator("#planes .grid").nth(role));
    const targets = attacked.filter((square) => !BLACK.includes(square));
    expect(targets).toEqual(native.modelTargets[role]?.toSorted());
  }
  expect(await litSquares(page.locator("#targets"))).toEqual(
    [...new Set(native.modelTargets.flat())].sort(),
  );
  await expect(page.locator('#captures [data-square="d4"] .note')).toHaveText("-2");
  const target = await page.locator("#targets .winner").getAttribute("title");

  const clock = Number(await page.locator("#clock").textContent());
  await visitor.press("One clock");
  await expect(page.locator("#clock")).toHaveText(`${clock + 1}`);
  await expect(page.locator("#stages .now")).toContainText("leave");
  await visitor.press("One node");
  await expect(page.locator("#nodes")).toHaveText("1");
  await expect(page.locator("#stack tr")).toHaveText([new RegExp(`^0[a-h][1-8]${target}`), /^1/]);
  await expect(page.locator("#planes-side")).toContainText("White's attacks");
  await visitor.press("Run slowly");
  await expect(page.locator("#nodes")).not.toHaveText("1");

  await page.locator("#depth").selectOption(DEPTH);
  await visitor.press("Run to the end");
  const score = `${native.score < 0 ? "" : "+"}${native.score}`;
  await expect(page.locator("#answer")).toContainText("Done");
  expect(await page.locator("#answer").textContent()).toBe(
    `Done: ${native.best}, score ${score}, ${native.nodes} nodes`,
  );

  const sources = await page.locator("#panels > section code").allTextContents();
  expect(sources.filter((path) => existsSync(join(ROOT, path)))).toHaveLength(6);
});

test("the cores that play give the native gateware's replies", async ({ visitor, page }) => {
  await page.route(visitor.address, (route) =>
    route.fulfill({ contentType: "text/html", body: "" }),
  );
  await page.goto(visitor.address);
  for (const backend of ["gateware", "twin"] satisfies Backend[]) {
    const responses = await page.evaluate(askCore, { backend, requests: native.requests } as const);
    expect(responses).toEqual(native.responses);
  }
});

/** Runs in the page: a core's worker, with this function in the console's place. */
async function askCore(job: { backend: Backend; requests: Message[] }): Promise<Message[]> {
  const script = (name: string): string => new URL(name, location.href).href;
  const { loadModule }: typeof import("../src/load.js") = await import(script("load.js"));
  const { Remote }: typeof import("../src/remote.js") = await import(script("remote.js"));
  const { promise, resolve, reject } = Promise.withResolvers<Message[]>();
  const core = new Remote(await loadModule(() => {}), "core", { failed: reject });
  await core.call("startCore", { game: "chess", backend: job.backend });

  const { port1, port2 } = new MessageChannel();
  core.order({ kind: "serveCore", port: port2 }, [port2]);
  const responses: Message[] = [];
  port1.onmessage = ({ data }: MessageEvent<Message[]>) => {
    responses.push(...data);
    const lasts = responses.filter(([, code = 0]) => code & 0x80);
    if (lasts.length === job.requests.length) resolve(responses);
  };
  port1.postMessage(job.requests);
  return promise;
}
