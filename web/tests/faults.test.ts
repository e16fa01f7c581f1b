import { expect } from "@playwright/test";
import { test, Visitor } from "./site.js";

// The twins start sooner, and these tests are not about the cores.
test.beforeEach(({ context }) =>
  context.addInitScript(() => localStorage.setItem("cellmate.backend", "twin")),
);

test("loading shows, and a failed download is named", async ({ visitor, page }) => {
  const asked = Promise.withResolvers<void>();
  await page.route("**/cellmate.wasm", (route) =>
    asked.promise.then(() => route.fulfill({ status: 404 })),
  );
  await page.goto(visitor.address);
  await expect(page.locator("#curtain")).toHaveText("Loading the gateware…");
  await expect(page.getByRole("progressbar")).toBeVisible();
  asked.resolve();
  await expect(page.locator("#curtain")).toContainText("the server answered 404 for cellmate.wasm");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a browser with no WebAssembly is told so", async ({ visitor, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto(visitor.address);
  await expect(page.locator("#curtain")).toContainText("it needs WebAssembly");
});

test("the game outlives a dead worker, and moves to a second tab", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.begin("Chess", "Both", 0);
  await visitor.type("d4");
  await expect(visitor.moves).toHaveCount(1);
  const names = await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name)));
  const dying = page.workers()[names.indexOf("chess core")];
  // The page may end the worker before it has answered.
  await dying?.evaluate(() => reportError(new Error("out of memory"))).catch(() => {});
  await expect(page.locator("#curtain")).toContainText(
    "The chess core has stopped: out of memory.",
  );
  await visitor.press("Start again from the last move");
  await visitor.ready();
  await visitor.type("d5");
  await expect(visitor.moves).toHaveText(["1. d4", "1... d5"]);

  const second = new Visitor(await page.context().newPage(), visitor.address);
  await second.arrive();
  await expect(second.moves).toHaveText(["1. d4", "1... d5"]);
  await expect(page.locator("#curtain")).toContainText("The game has moved to another tab.");
});

test("a stored game that cannot be read is kept, and a full store is named", async ({
  visitor,
  page,
}) => {
  const stored = (): Promise<string> => page.evaluate(() => localStorage["cellmate.sitting"]);
  await page.addInitScript(() => localStorage.setItem("cellmate.sitting", '{"version":9}'));
  await visitor.arrive();
  await expect(page.locator("#storage")).toContainText("its version is 9, and this page reads 1");
  expect(await stored()).toBe('{"version":9}');
  await visitor.press("Discard it");
  expect(await stored()).toContain('"version":1');

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("The quota is used up.");
    };
  });
  await visitor.begin("Chess", "Both", 0);
  await expect(page.locator("#storage")).toContainText("download it to keep it. The quota is used");
});
