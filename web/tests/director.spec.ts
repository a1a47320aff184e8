import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import * as engine from "../director/pkg/engine.js";
import { inJapanese } from "../director/reasons.ts";
import { expectEvaluation } from "./support/director.ts";
import {
  expect,
  expectAccessible,
  expectNoEnglish,
  frozen,
  minmaxer,
  minmaxerJson,
  pick,
  test,
  textFile,
} from "./support/index.ts";
import { button, tab } from "./support/locators.ts";

const floor = (page: Page) => page.getByRole("img", { name: "The map of the raid" });
const heading = (page: Page, name: string) => page.getByRole("heading", { name });
const editor = (page: Page) => page.getByRole("textbox", { name: "Config" });

async function restore(page: Page, sample: string): Promise<void> {
  await expect(heading(page, "Raid 1 of 40")).toBeVisible();
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen", sample));
  await expect(page.getByText("Restored 2 items")).toBeVisible();
  await page.keyboard.press("Escape");
}

const stored = (page: Page, key: string) =>
  page.evaluate(
    (key) =>
      new Promise<{ version: number; data: Record<string, string> } | undefined>((resolve) => {
        const opening = indexedDB.open("minmaxer");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("records").objectStore("records").get(key);
          reading.onsuccess = () => resolve(reading.result);
        };
      }),
    key,
  );
const storedConfig = async (page: Page) => (await stored(page, "director/config/current"))?.data;

test("a person raids by keys and by touch, offline, and the campaign is kept", { tag: "@offline" }, async ({
  page,
  site,
  hasTouch,
}) => {
  await site.open("director");
  await site.goOffline();
  await expect(heading(page, "Raid 1 of 40")).toBeVisible();
  await expect(floor(page)).toHaveAttribute("data-player");
  await expectAccessible(page);
  const entrance = (await floor(page).getAttribute("data-player")) ?? "";
  if (hasTouch) await floor(page).tap({ position: { x: 180, y: 100 } });
  else await page.keyboard.press("ArrowUp");
  await expect(floor(page)).not.toHaveAttribute("data-player", entrance);

  await page.getByLabel("Speed").selectOption("4");
  await expect(async () => {
    await button(page, "Loot").click();
    await expect(page.locator(".bag")).not.toContainText("Bag 0", { timeout: 3000 });
  }).toPass();
  await button(page, "Leave").click();
  await expect(page.getByRole("status").getByText("Escaped")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "The player got away" })).toBeVisible();
  await expectAccessible(page);

  await expect(page.getByRole("button", { name: "Save a backup" })).toBeVisible();
  const figures = await page.getByRole("definition").allTextContents();
  expect(figures[1]).not.toBe("0");
  await page.reload();
  await expect(page.getByRole("definition")).toHaveText(figures);
  await page.getByRole("button", { name: "moon base" }).click();
  await expect(heading(page, "Raid 2 of 40: moon base")).toBeVisible();
});

test("a persona's campaign is that of `director simulate`", async ({ page, site }) => {
  const { raids } = minmaxerJson("director", "simulate", "--persona", "novice", "--policy", "adaptive", "--seed", "9");
  await site.open("director?tab=watch");
  await button(page, "New campaign").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Persona").selectOption("novice");
  await dialog.getByLabel("Seed").fill("9");
  await button(page, "Start").click();
  await expect(page.getByText("Novice · Adaptive · Seed 9")).toBeVisible();
  await button(page, "Play").click();
  await expect(page.locator(".clock")).not.toHaveText("0:00");
  await button(page, "Finish all").click();
  await expect(page.getByText("The campaign is over")).toBeVisible();
  await expect(page.getByText("is due after")).toHaveCount(0);
  await expect(page.getByRole("term")).toHaveText(["Level", "Stock", "Orders met"]);

  await tab(page, "History").click();
  const column = (number: number) => page.getByRole("region", { name: "History" }).locator(`td:nth-child(${number})`);
  const latestFirst: { location: string; level: number; takings: number }[] = raids.toReversed();
  await expect(column(2)).toHaveText(latestFirst.map(({ location }) => location));
  await expect(column(3)).toHaveText(latestFirst.map(({ level }) => level.toFixed(2)));
  await expect(column(5)).toHaveText(latestFirst.map(({ takings }) => Math.round(takings).toLocaleString("en")));
  await expectAccessible(page);
});

test("a level just below zero is shown as zero", { tag: "@desktop" }, async ({ page, site }) => {
  const { raids } = minmaxerJson("director", "simulate", "--persona", "average", "--policy", "staircase");
  expect(raids[20].level.toFixed(2)).toBe("-0.00");
  await site.open("director?tab=watch");
  await button(page, "New campaign").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Persona").selectOption("average");
  await dialog.getByRole("radio", { name: "Staircase" }).check();
  await dialog.getByLabel("Seed").fill("0");
  await button(page, "Start").click();
  await expect(page.getByText("Average · Staircase · Seed 0")).toBeVisible();
  await button(page, "Finish all").click();
  await expect(page.getByText("The campaign is over")).toBeVisible();
  await tab(page, "History").click();
  const levels = page.getByRole("region", { name: "History" }).locator("td:nth-child(3)");
  await expect(levels.nth(raids.length - 21)).toHaveText("0.00");
});

test("an edited config is checked and evaluated as on the command line", async ({ page, site, isMobile }) => {
  const file = test.info().outputPath("heist.toml");
  await site.open("director?tab=config");
  await expect(editor(page)).toContainText("policy");

  writeFileSync(file, "[adaptive]\ntarget = 7\n");
  await editor(page).fill("[adaptive]\ntarget = 7\n");
  await expect(page.getByRole("alert")).toContainText(/director\.toml.*2/);
  const cause = (await page.getByRole("alert").locator("p").first().innerText()).split(": ").at(-1);
  expect(minmaxer("director", "evaluate", "--config", file).stderr.replace(/[\s│]+/g, " ")).toContain(cause);

  writeFileSync(file, "[adaptive]\ntarget = 0.6\n");
  await pick(button(page, "Open"), file);
  await expect(editor(page)).toContainText("0.6");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await tab(page, "Compare").click();
  await page.getByLabel("Campaigns").fill("200");
  await button(page, "Evaluate").click();
  await button(page, "Cancel").click();
  await page.getByLabel("Campaigns").fill("1");
  await expect(button(page, "Run again")).toHaveCount(0);
  // Going back to the settings of the cancelled evaluation does not start it again.
  await page.getByLabel("Campaigns").fill("200");
  await page.waitForTimeout(500);
  expect(await page.locator(".working").count()).toBe(0);
  await page.getByLabel("Campaigns").fill("1");
  await button(page, "Evaluate").click();
  await expect(page.getByRole("img", { name: "Level by attempt" })).toBeVisible();
  const native = minmaxerJson("director", "evaluate", "--config", file, "--campaigns", "1");
  await expectEvaluation(page, native);
  await expect(page.getByText("One campaign gives no intervals")).toBeVisible();
  await expect(page.locator(".interval")).toHaveCount(0);
  const table = page.getByRole("region", { name: "Escape rate" });
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth), "hidden columns").toBe(0);
  await expectAccessible(page);

  await page.getByLabel("Campaigns").fill("2");
  await button(page, "Evaluate").click();
  await expect(page.locator(".interval").first()).toHaveText(/% to .*%/);
  // A phone has room for the intervals only in the plots.
  await expect(page.locator(".interval").first()).toBeVisible({ visible: !isMobile });
  await expectEvaluation(page, minmaxerJson("director", "evaluate", "--config", file, "--campaigns", "2"));

  // Only shares are percentages.
  await page.getByLabel("Measure").selectOption("orders_met");
  await expect(page.getByRole("region", { name: "Orders met" })).toContainText("%");
  await page.getByLabel("Measure").selectOption("level");
  await expect(page.getByRole("region", { name: "Mean level" })).not.toContainText("%");
});

test("version 1 of the stored config and campaign opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await restore(page, "director-v1.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.locator(".clock")).toHaveText("0:02");
  await expect(page.getByRole("definition").nth(2)).toHaveText("12,345");
  await expect.poll(async () => (await stored(page, "director/campaign/current"))?.data.save).toContain('"progress"');

  await tab(page, "Config").click();
  await pick(button(page, "Open"), textFile("<b>bad.toml", "colour = 3"));
  await expect(page.getByRole("alert")).toContainText("<b>bad.toml");
  await expect(editor(page)).toContainText("base_sum = 12345");
});

test("version 2 of the stored config and campaign opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await restore(page, "director-v2.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.getByRole("definition").nth(2)).toHaveText("12,345");
  await tab(page, "Config").click();
  await expect(page.getByRole("alert")).toContainText("adaptive.slope");
});

test("wherever a config is about to be used, a refused edit is said to be left out", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const leftOut = "Your last edit of the config is not in use";
  await site.open("director?tab=config");
  await editor(page).fill("[adaptive]\nslope = 60");
  await expect(page.getByRole("alert")).toBeVisible();
  await tab(page, "Compare").click();
  await expect(page.getByText(leftOut)).toBeVisible();
  await tab(page, "Play").click();
  await button(page, "New campaign").click();
  await expect(page.getByRole("dialog")).toContainText(leftOut);
  await page.keyboard.press("Escape");

  await tab(page, "Config").click();
  await editor(page).fill("[adaptive]\nslope = 6");
  await expect(page.getByText(leftOut)).toHaveCount(0);
  await tab(page, "Survival").click();
  await button(page, "New campaign").click();
  await expect(page.getByRole("dialog")).toContainText("This uses the game's preset.");
});

test("Undo brings the player's config back after a look at both presets", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("director?tab=config");
  await editor(page).fill("[adaptive]\ntarget = 0.6");
  await expect.poll(() => storedConfig(page)).toEqual({ toml: "[adaptive]\ntarget = 0.6" });
  await button(page, "Heist preset").click();
  await expect(editor(page)).toContainText("heist_params = true");
  await button(page, "Survival preset").click();
  await expect(editor(page)).toContainText("heist_params = false");
  await button(page, "Undo").click();
  await expect(editor(page)).toHaveText("[adaptive]target = 0.6");
});

test("a raid waits behind a dialog, and so does not write over a restore", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  // A person takes a while to answer, and the page is held up meanwhile.
  page.on("dialog", (question) => setTimeout(() => question.accept(), 1100));
  await site.open("director");
  await button(page, "Play").click();
  await expect.poll(() => stored(page, "director/campaign/current")).toBeDefined();
  await restore(page, "director-v2.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
});

test("Stop does not end a pause", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await button(page, "Stop").click();
  await page.waitForTimeout(500);
  expect(await page.getByLabel("Pause").count()).toBe(0);
});

test("a campaign that cannot be opened leaves no unsaved one in play", { tag: "@desktop" }, async ({ page, site }) => {
  page.on("dialog", (question) => question.accept());
  const backup = frozen("director-v2.json");
  backup.records["director/campaign/current"].data.save = '{"version":99}';
  await site.open("director");
  await expect(floor(page)).toBeVisible();
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), textFile("newer.json", JSON.stringify(backup)));
  await expect(page.locator("main .error-note")).toContainText("version 99");
  await expect(page.locator(".floor")).toHaveCount(0);
  await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen/director-v2.json"));
  await expect(page.getByText("Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.locator("main .error-note")).toHaveCount(0);
});

test("on a phone on its side, the raid and the config's fault fit the screen", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const expectToFit = async (...parts: Locator[]) => {
    for (const [width, height] of [
      [844, 390],
      [667, 320],
      [932, 430],
    ]) {
      await page.setViewportSize({ width, height });
      for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
    }
  };
  await site.open("director");
  await expectToFit(floor(page), button(page, "Leave"), page.getByLabel("Speed"), tab(page, "Compare"));
  await tab(page, "Survival").click();
  await expectToFit(page.getByRole("img", { name: "The way" }), button(page, "Play"));
  await tab(page, "Config").click();
  await editor(page).fill("[adaptive]\nslope = 60");
  await expectToFit(page.locator(".editor"), page.getByRole("alert").getByText("line 2:"));
});

test("keys work after any click, and a reload keeps the raid under way", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("director");
  await button(page, "Leave").click();
  await page.getByRole("button", { name: "mansion" }).click();
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await page.reload();
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();

  await page.getByLabel("Speed").click();
  await page.keyboard.press("Escape");
  for (const control of [
    tab(page, "Guards"),
    page.getByLabel("All guards"),
    page.getByRole("radio", { name: "Sprint" }),
  ]) {
    await control.click();
    await page.keyboard.press("Space");
    await expect(button(page, "Pause")).toBeVisible();
    await page.keyboard.press("Space");
    await expect(button(page, "Play")).toBeVisible();
  }
  await expect(page.getByLabel("All guards")).toBeChecked();
  const entrance = (await floor(page).getAttribute("data-player")) ?? "";
  await tab(page, "History").click();
  await page.keyboard.press("ArrowUp");
  await expect(floor(page)).not.toHaveAttribute("data-player", entrance);

  // Time is still running as the page goes.
  await expect(page.locator(".clock")).toHaveText(/0:0[4-9]/);
  const place = (await floor(page).getAttribute("data-player")) ?? "";
  await page.reload();
  await expect(floor(page)).toHaveAttribute("data-player", place);
  await expect(page.locator(".clock")).toHaveText(/0:0[2-9]|0:1/);
});

test("the heist explains orders and upgrades, and a double tap buys only one", async ({ page, site }) => {
  await site.open("director");
  await expect(
    page.getByText("100,000 is due after 3 more raids. If the stock is short then, you lose all"),
  ).toBeVisible();
  await restore(page, "director-v2.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await button(page, "Leave").click();
  await page.getByText("Upgrades", { exact: true }).click();
  const flashlight = page.getByRole("button", { name: "flashlight" });
  await expect(flashlight).toContainText(/flashlight 2.*The light lasts longer/);
  await flashlight.dblclick();
  await expect(flashlight).toContainText("flashlight 3");
  await page.reload();
  await expect(page.getByRole("definition").nth(1)).toHaveText("450,000");
  await expect(page.locator(".reasons").first()).not.toContainText("heat");
});

test("the map labels the rooms that the reasons name", { tag: "@desktop" }, async ({ page, site }) => {
  await page.addInitScript(() => {
    const labels = new Set<string>();
    Object.assign(globalThis, { labels });
    CanvasRenderingContext2D.prototype.fillText = (text) => void labels.add(text);
  });
  await site.open("director");
  await tab(page, "Guards").click();
  const route = (await page.getByRole("cell", { name: "→" }).first().innerText()).split(" → ");
  await expect.poll(() => page.evaluate("[...labels]")).toEqual(expect.arrayContaining(route));
});

test("a refused edit leaves nothing of itself in use, and outlasts a reload", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("director?tab=config");
  await pick(button(page, "Open"), textFile("mine.toml", "[adaptive]\ntarget = 0.6"));
  await expect(editor(page)).toContainText("target = 0.6");
  await expect(page.locator(".cm-lineNumbers")).toContainText("12");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("5", { delay: 300 });
  await page.keyboard.type("\nslope = 60", { delay: 150 });
  await expect(page.getByRole("alert")).toContainText("line 3: `adaptive.slope` must be from 0.01 to 10, not 60");
  await expect
    .poll(() => storedConfig(page))
    .toEqual({ toml: "[adaptive]\ntarget = 0.6", draft: expect.stringContaining("60") });
  await page.reload();
  await button(page, "Go to line 3").click();
  await page.keyboard.press("Backspace");
  await expect.poll(() => storedConfig(page)).toEqual({ toml: "[adaptive]\ntarget = 0.65\nslope = 6" });
});

test("an edit that the engine has not yet checked outlasts a reload", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director?tab=config");
  await expect(editor(page)).toContainText("version");
  await page.evaluate(() => void Object.assign(Worker.prototype, { postMessage() {} }));
  await editor(page).fill("[adaptive]\ntarget = 0.6");
  await expect(editor(page)).toHaveText("[adaptive]target = 0.6");
  await page.reload();
  await expect(editor(page)).toHaveText("[adaptive]target = 0.6");
  await expect.poll(() => storedConfig(page)).toEqual({ toml: "[adaptive]\ntarget = 0.6" });
});

test.describe("with an engine that is slow to arrive", () => {
  test("the editor takes no text before the config is in it", { tag: "@desktop" }, async ({ page, context, site }) => {
    const scriptLoaded = page.waitForResponse(/editor-.*\.js/);
    await context.route("**/*.wasm", async (route) => {
      await scriptLoaded;
      await page.waitForTimeout(500);
      await route.continue();
    });
    await site.open("director?tab=config");
    await editor(page).fill("[adaptive]\nslope = 60");
    await expect(page.getByRole("alert")).toContainText("line 2: `adaptive.slope`");
    await expect(editor(page)).toHaveText("[adaptive]slope = 60");
  });
});

test("the survival game is watched and compared as on the command line", async ({ page, site }) => {
  const flags = ["--preset", "survival", "--seed", "1"];
  const attempts: { won: boolean }[] = minmaxerJson("director", "simulate", ...flags, "--persona", "wasteful").attempts;
  await site.open("director");
  await tab(page, "Survival").click();
  await expect(heading(page, "Checkpoint 1 of 40")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(page.locator(".clock")).not.toHaveText("0:00");
  await button(page, "Finish all").click();
  await expect(
    page.getByText(`Attempts won: ${attempts.filter(({ won }) => won).length} of ${attempts.length}`),
  ).toBeVisible();
  await expectAccessible(page);

  await tab(page, "Compare").click();
  await page.getByRole("radio", { name: "Survival" }).check();
  await page.getByLabel("Campaigns").fill("1");
  await page.getByLabel("Seed").fill("1");
  await button(page, "Evaluate").click();
  await expect(page.getByRole("img", { name: "Rounds left by attempt" })).toBeVisible();
  const native = minmaxerJson("director", "evaluate", ...flags, "--campaigns", "1");
  await expectEvaluation(page, native);

  // Nothing stays on show once a setting has changed.
  await tab(page, "Config").click();
  await button(page, "Survival preset").click();
  await page.goBack();
  await expect(page.getByText("This uses your config.")).toBeVisible();
  await expect(page.getByRole("img", { name: "Rounds left by attempt" })).toHaveCount(0);
  await expect(button(page, "Save JSON")).toBeDisabled();
});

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
