import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as engine from "../director/pkg/engine.js";
import { inJapanese } from "../director/reasons.ts";
import { editor, heading, stored } from "./support/director.ts";
import { expect, expectNoEnglish, test } from "./support/index.ts";
import { button, tab } from "./support/locators.ts";

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("no screen has English left over", { tag: "@desktop" }, async ({ page, site }) => {
    await site.open("director");
    await button(page, "脱出").click();
    await expect(page.getByText("次の潜入先を選ぶ")).toBeVisible();
    for (const name of ["理由", "警備員", "履歴"]) {
      await tab(page, name).click();
      await expectNoEnglish(page, "Shift");
    }
    await tab(page, "生存").click();
    await expect(page.locator(".survival .reasons")).toContainText("予想勝率");
    // The survival game has no vigilance.
    await expect(page.locator(".reasons")).not.toContainText("警戒度");
    await button(page, "最後まで").click();
    await expect(page.getByText("チェックポイント 40 / 40")).toBeVisible();
    await expectNoEnglish(page);

    await tab(page, "設定").click();
    await page.getByRole("textbox").fill("[adaptive]\nslope = 60");
    await expect(page.getByRole("alert")).toContainText("2 行目: adaptive.slope は 0.01〜10 にしてください");
    await expectNoEnglish(page, "director.toml", "adaptive.slope");

    await tab(page, "比較").click();
    await page.getByLabel("キャンペーン数").fill("1");
    for (const game of ["潜入", "サバイバル"]) {
      await page.getByRole("radio", { name: game }).check();
      await button(page, "評価する").click();
      await expect(heading(page, "適応方式の目標")).toBeVisible();
      await expectNoEnglish(page);
      await expect(page.locator(".goals")).toContainText(/\d ポイント/);
    }
  });

  test("a goal with nothing to count says so, and is not met", async ({ page, site }) => {
    await site.open("director?tab=config");
    const always = (name: string, value: number) => `${name} = [${Array(6).fill(value)}]`;
    const sealed = ["[params]", always("spawn_delay", 0), always("reinforcement_delay", 0), always("sense_radius", 90)];
    await page.getByRole("textbox").fill(sealed.join("\n"));
    await expect.poll(async () => (await stored(page, "director/config/current"))?.data.toml).toContain("sense_radius");
    await tab(page, "比較").click();
    await page.getByLabel("キャンペーン数").fill("1");
    await button(page, "評価する").click();
    await expect(page.getByRole("listitem").filter({ hasText: "同じ場所の周回" })).toHaveText(/^未達.*\(データなし\)$/);
  });
});

test("the editor follows a change of language", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director?tab=config");
  await expect(editor(page)).toBeVisible();
  await button(page, "Settings").click();
  await page.getByRole("radio", { name: "日本語" }).check();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("textbox")).toHaveAccessibleName("設定");
});

test("every reason of both games can be given in Japanese", { tag: "@desktop" }, () => {
  engine.initSync({ module: readFileSync(join(import.meta.dirname, "../director/pkg/engine_bg.wasm")) });
  const reasons: engine.Why[] = [];
  for (const policy of ["fixed", "paper", "staircase", "adaptive"] as const) {
    const heist = new engine.Heist(engine.presetConfig("heist"), { policy, seed: 1, persona: "expert" });
    const survivor = new engine.Survivor(engine.presetConfig("survival"), { policy, seed: 1, persona: "wasteful" });
    for (let finished = 1; finished <= 40; finished++) {
      heist.skip(finished);
      const { plan, debrief, order } = heist.overview();
      reasons.push(...[plan, debrief, order].flatMap((decision) => decision?.why ?? []));
      reasons.push(...survivor.advance(finished, 0).frame.reasons);
    }
  }
  expect(new Set(reasons.map(({ rule }) => rule)).size).toBeGreaterThan(24);
  expect(reasons.filter((why) => /undefined|NaN/.test(String(inJapanese(why))))).toEqual([]);
});
