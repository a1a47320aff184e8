import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import * as v from "valibot";
import * as formats from "../director/formats.ts";
import * as engine from "../director/pkg/engine.js";
import { inJapanese } from "../director/reasons.ts";
import { expect, expectAccessible, minmaxer, minmaxerJson, pick, saved, test, textFile } from "./support/index.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
const floor = (page: Page) => page.getByRole("img", { name: "The map of the raid" });
const heading = (page: Page, name: string) => page.getByRole("heading", { name });

test("a person raids by keys and by touch, offline, and the campaign is kept", async ({ page, site, hasTouch }) => {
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

  await tab(page, "History").click();
  const column = (number: number) => page.getByRole("region", { name: "History" }).locator(`td:nth-child(${number})`);
  const latestFirst: { location: string; level: number; takings: number }[] = raids.toReversed();
  await expect(column(2)).toHaveText(latestFirst.map(({ location }) => location));
  await expect(column(3)).toHaveText(latestFirst.map(({ level }) => level.toFixed(2)));
  await expect(column(5)).toHaveText(latestFirst.map(({ takings }) => Math.round(takings).toLocaleString("en")));
  await expectAccessible(page);
});

test("an edited config is checked and evaluated as on the command line", async ({ page, site }) => {
  const file = test.info().outputPath("heist.toml");
  const editor = page.getByRole("textbox", { name: "Config" });
  await site.open("director?tab=config");
  await expect(editor).toHaveValue(/target/);

  writeFileSync(file, "[adaptive]\ntarget = 7\n");
  await editor.fill("[adaptive]\ntarget = 7\n");
  await expect(page.getByRole("alert")).toContainText(/heist\.toml.*2/);
  const cause = (await page.getByRole("alert").innerText()).split(": ").at(-1);
  expect(minmaxer("director", "evaluate", "--config", file).stderr.replace(/[\s│]+/g, " ")).toContain(cause);

  writeFileSync(file, "[adaptive]\ntarget = 0.6\n");
  await pick(button(page, "Open"), file);
  await expect(editor).toHaveValue(/0\.6/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await tab(page, "Compare").click();
  await page.getByLabel("Campaigns").fill("200");
  await button(page, "Evaluate").click();
  await button(page, "Cancel").click();
  await page.getByLabel("Campaigns").fill("1");
  await button(page, "Evaluate").click();
  await expect(page.getByRole("img", { name: "Level by raid" })).toBeVisible();
  const native = minmaxerJson("director", "evaluate", "--config", file, "--campaigns", "1");
  // Through text once more, because JavaScript writes -0 as 0.
  expect(JSON.parse(await saved(button(page, "Save JSON")))).toEqual(JSON.parse(JSON.stringify(native)));
  await expectAccessible(page);
});

test("version 1 of the stored config and campaign opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await expect(heading(page, "Raid 1 of 40")).toBeVisible();
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen/director-v1.json"));
  await expect(page.getByText("Restored 2 items")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.locator(".clock")).toHaveText("0:02");
  await expect(page.getByRole("definition").nth(2)).toHaveText("12,345");

  await tab(page, "Config").click();
  await pick(button(page, "Open"), textFile("<b>bad.toml", "colour = 3"));
  await expect(page.getByRole("alert")).toContainText("<b>bad.toml");
  await expect(page.getByRole("textbox", { name: "Config" })).toHaveValue(/base_sum = 12345/);
});

test("every reason of a campaign can be given in Japanese", { tag: "@desktop" }, () => {
  for (const policy of ["fixed", "paper", "adaptive"]) {
    const [log, config] = [test.info().outputPath("log.jsonl"), test.info().outputPath("config.toml")];
    writeFileSync(config, `policy = "${policy}"`);
    minmaxerJson("director", "simulate", "--persona", "expert", "--config", config, "--replay", log);
    const lines = readFileSync(log, "utf8").split("\n");
    const decisions = lines.filter((line) => line.includes('"why"')).flatMap((line) => Object.values(JSON.parse(line)));
    const reasons = decisions.flatMap((decision) => Object(decision).why ?? []);
    expect(reasons.length).toBeGreaterThan(100);
    expect(reasons.filter((why) => /undefined|NaN/.test(String(inJapanese(why))))).toEqual([]);
  }
});

test("the engine's answers have the types that the page takes them for", { tag: "@desktop" }, () => {
  engine.initSync({ module: readFileSync(join(import.meta.dirname, "../director/pkg/engine_bg.wasm")) });
  const config = engine.defaultConfig();
  const Overview = v.object({
    map: formats.RaidMap,
    plan: formats.RaidPlan,
    debrief: v.nullable(formats.Debrief),
    order: formats.Order,
    locations: v.array(formats.Location),
    upgrades: v.array(formats.Upgrade),
    raids: v.array(formats.RaidRecord),
    orders: v.array(formats.OrderRecord),
  });
  for (const policy of ["fixed", "paper", "adaptive"] as const) {
    const session = new engine.Session({ config, policy, seed: 1, deeds: [] }, "novice");
    for (let steps = 0; steps < 500; steps++) {
      session.step(5, { heading: [0, 0], gait: "walk" });
      v.parse(formats.Frame, session.moment().frame);
    }
    v.parse(Overview, session.overview());
    session.skip(40);
    const { debrief, orders, raids } = v.parse(Overview, session.overview());
    expect([debrief?.why.length, orders.length, raids.length].every(Boolean)).toBe(true);
  }
  const comparison = v.object({ evaluation: formats.Evaluation, patrols: v.array(formats.PatrolMap) });
  const { evaluation } = v.parse(
    comparison,
    engine.evaluate(config, 1, 0, () => {}),
  );
  expect(new Set(evaluation.results.map(({ persona }) => persona))).toEqual(new Set(formats.Persona.options));
});
