import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { editor, expectEvaluation, stored } from "./support/director.ts";
import { expect, expectAccessible, minmaxer, minmaxerJson, pick, test, textFile } from "./support/index.ts";
import { button, tab } from "./support/locators.ts";

const storedConfig = async (page: Page) => (await stored(page, "director/config/current"))?.data;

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
