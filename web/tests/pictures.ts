// `make web-pictures`: the screenshots in docs/images.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, test, type Visitor } from "./site.js";

const GAME = `[White "You"]\n[Black "Cellmate"]\n
1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4 6. cxd4 Bb4+ 7. Bd2 Bxd2+ 8. Nbxd2 d5 *`;

async function shoot(visitor: Visitor, suffix: string, fullPage: boolean): Promise<void> {
  const { page } = visitor;
  const path = (name: string): string => join(ROOT, "docs/images", `web-${name}${suffix}.png`);
  await visitor.arrive();
  await visitor.paste(GAME);
  await expect(visitor.moves).toHaveCount(16);
  await page.reload();
  await visitor.seesWhitePiece("e4", true);
  await page.screenshot({ path: path("play") });

  await page.getByRole("link", { name: "Look inside" }).click();
  for (const nodes of ["1", "2"]) {
    await visitor.press("One node");
    await expect(page.locator("#nodes")).toHaveText(nodes);
  }
  await page.screenshot({ path: path("inside"), fullPage });
}

test("on a desktop", ({ visitor }) => shoot(visitor, "", true));

test.describe(() => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  test("on a phone", ({ visitor }) => shoot(visitor, "-phone", false));
});
