import type { Locator } from "@playwright/test";
import { editor, expectEvaluation, floor, heading, restore } from "./support/director.ts";
import { expect, expectAccessible, minmaxerJson, test } from "./support/index.ts";
import { button, tab } from "./support/locators.ts";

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

test("Stop does not end a pause", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await button(page, "Stop").click();
  await page.waitForTimeout(500);
  expect(await page.getByLabel("Pause").count()).toBe(0);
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
