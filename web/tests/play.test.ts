import { expect } from "@playwright/test";
import { gomokuCell, NEW_GAME_ROW, square, test } from "./site.js";

test("a game by drag goes on after a reload, against the twin too, and downloads", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await expect(page.locator("#opponent")).toContainText("The gateware plays");
  await visitor.click(NEW_GAME_ROW);
  await visitor.hears("The board");
  // No book holds this move, so the reply is searched.
  await visitor.drag(square("a2"), square("a4"));
  await expect(visitor.moves).toHaveText(["1. a4", /^1\.\.\. /]);
  await visitor.hears("White: pawn a2 to a4.Black: ");
  const before = await visitor.moves.allTextContents();

  await page.reload();
  await visitor.ready();
  await expect(visitor.moves).toHaveText(before);
  await visitor.seesWhitePiece("a4", true);
  await page.keyboard.press("Home");
  await visitor.seesWhitePiece("a4", false);
  await page.keyboard.press("End");
  await visitor.drag(square("h2"), square("h3"));
  await expect(visitor.moves).toHaveCount(4);

  await page.getByLabel("Its fast twin").check();
  await expect(page.locator("#opponent")).toContainText("The software twin plays");
  await visitor.ready();
  await visitor.type("Ra2");
  await expect(visitor.moves).toHaveCount(6);

  const moves = (await visitor.moves.allTextContents()).join(" ").replace(/\d+\.\.\. /g, "");
  const pgn = await visitor.download("Download PGN");
  expect(pgn).toContain('[White "Human"]\n[Black "Cellmate"]');
  expect(pgn).toContain(`\n\n${moves} *`);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("pieces move by taps and by a finger's drag", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.tap(NEW_GAME_ROW);
    await visitor.hears("The board");
    await visitor.tap(square("e2"));
    await visitor.tap(square("e4"));
    await expect(visitor.moves).toHaveText(["1. e4", /^1\.\.\. /]);

    await visitor.flick(square("g1"), square("f3"));
    await expect(visitor.moves).toHaveCount(4);
    await expect(visitor.moves.nth(2)).toHaveText("2. Nf3");

    // A browser that took the flick for a fling would spend this tap on stopping it.
    await page.getByRole("button", { name: "Undo" }).tap();
    await visitor.hears("Taken back, White: knight g1 to f3");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("Gomoku is played, and goes on after a reload", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.begin("Gomoku", "Black", 1);
  await visitor.click(gomokuCell("h8"));
  await expect(visitor.moves).toHaveText(["1. h8", /^2\. [a-o]\d+$/]);
  await page.reload();
  await visitor.ready();
  await visitor.type("h8");
  await expect(page.locator("#notice")).toHaveText("h8 is occupied");
  await visitor.type("a1");
  await expect(visitor.moves).toHaveCount(4);
  expect(await visitor.download("Download .psq")).toMatch(/^Piskvorky.*\n8,8,0\n.*\n1,1,0\n.*\n-1/);
});

test("games open as text, and a bad one loses nothing", async ({ visitor, page }) => {
  await visitor.arrive();
  const pgn = '[White "<b>Zoë</b>"]\n[Black "&amp;"]\n\n1. f3 { <img src=x> } e5 2. g4 *\n';
  const file = { name: "old.pgn", mimeType: "text/plain", buffer: Buffer.from(pgn, "latin1") };
  await page.locator("#file").setInputFiles(file);
  await expect(page.locator("#title")).toHaveText("<b>Zoë</b> against &amp;");
  await expect(page.locator("#moves i")).toHaveText("<img src=x>");

  await visitor.paste("1. e4 e5 2. Ke3");
  await expect(page.locator("#notice")).toContainText("Ke3 is illegal at move 2");
  await expect(page.locator("#pasted")).toHaveValue("1. e4 e5 2. Ke3");
  await visitor.type("Qh4");
  await visitor.hears("Black: queen d8 to h4, check.Black wins by checkmate.");

  await visitor.paste("4k3/8/8/8/8/8/8/R3K3 w Q -");
  await expect(visitor.moves).toHaveCount(0);
  await visitor.type("O-O-O");
  await expect(visitor.moves).toHaveCount(2);
  await page.reload();
  await visitor.ready();
  const all = await visitor.download("With earlier games");
  expect(all).toMatch(/<b>Zoë<\/b>.*\{ <img src=x> \}.*Qh4# 0-1.*R3K3 w Q.*1\. O-O-O/s);
});
