import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { minmaxerJson, ROOT } from "../tests/support/native.ts";
import { test } from "./browser.ts";

test("diva plans an opened chart as the command line does, and keeps it", async ({ app }, info) => {
  const chart = info.outputPath("mine_extreme.csv");
  copyFileSync(join(ROOT, "crates/diva/tests/frozen/chart-v1.csv"), chart);
  const mean = Math.round(minmaxerJson("diva", "plan", chart).mean_score).toLocaleString("en");
  await app.open("diva");
  await app.pick("Open chart", chart);
  await expect.poll(() => app.read("output")).toContain(mean);
  await app.driver.navigate().refresh();
  await expect.poll(() => app.read("output")).toContain(mean);
});

for (const [game, skill] of [
  ["sample", "Keen Edge"],
  ["sample-levels", "Forager 2"],
]) {
  test(`armor finds the command line's sets in ${game}`, async ({ app }) => {
    const { set } = minmaxerJson("armor", "search", "--game", game, "--skill", skill);
    await app.open(`armor?game=${game}`);
    await (await app.find("input[type=search]")).sendKeys(skill, Key.ENTER);
    const best = async () => (await app.read(".results[aria-busy=false] .found"))[0] ?? "";
    for (const text of [`Defence ${set.defence}`, set.head, set.body, set.arms, set.waist, set.legs]) {
      await expect.poll(best).toContain(text);
    }
  });
}

test("wars works out a replay to the command line's checksum, and plays it", async ({ app }, info) => {
  const file = info.outputPath("game.mmwars");
  minmaxerJson("wars", "match", "rush", "grabber", "--seed", "5", "--ticks", "600", "--replay", file);
  await app.open("wars?first=idle&second=idle");
  await app.pick("Open replay", file);
  const { checksum } = minmaxerJson("wars", "replay", file);
  await expect.poll(async () => (await app.read("main")).join()).toContain(checksum);
  await app.press("Play");
  await expect.poll(async () => Number(await app.read("[data-tick]", "data-tick"))).toBeGreaterThan(30);
});

test("director's heist is played by keys and buttons to its end", async ({ app }) => {
  const player = async () => (await app.read("[data-player]", "data-player")).join();
  await app.open("director");
  await expect.poll(player).not.toBe("");
  const entrance = await player();
  await app.driver.actions().keyDown(Key.ARROW_UP).pause(300).keyUp(Key.ARROW_UP).perform();
  await expect.poll(player).not.toBe(entrance);
  await app.press("Leave");
  await expect.poll(async () => (await app.read("main")).join()).toContain("The player got away");
});

test("director's config is shown in its editor, and Compare plots the policies", async ({ app }) => {
  await app.open("director?tab=config");
  await expect.poll(async () => (await app.read(".cm-content")).join()).toContain("[adaptive]");
  await app.press("Compare");
  await (await app.find("input[type=number]")).sendKeys(Key.chord(Key.CONTROL, "a"), "1");
  await app.press("Evaluate");
  await expect.poll(() => app.read("svg[role=img]", "aria-label")).toContain("Level by attempt");
});

test("Escape closes a dialog, which then opens again", async ({ app }) => {
  await app.open("diva");
  for (const name of ["From a result", "From a result", "Tapping test"]) {
    await app.press(name);
    await expect.poll(() => app.read("dialog[open]", "aria-label")).toEqual([name]);
    await app.driver.actions().sendKeys(Key.ESCAPE).perform();
    await expect.poll(() => app.read("dialog")).toEqual([]);
  }
});

for (const route of [
  "diva",
  "armor?game=sample",
  "armor?game=sample-levels",
  "wars?first=idle&second=idle",
  "director",
]) {
  test(`every tab of ${route} opens`, async ({ app }) => {
    await app.open(route);
    await app.find("[role=tab]");
    // Backwards, because the first tab can have tabs of its own, which leave with it.
    const names = (await app.read("[role=tab]")).reverse();
    for (const name of names) {
      await app.press(name);
      await expect.poll(() => app.read("[role=tab][aria-selected=true]")).toContain(name);
      expect((await app.read("[role=alert]")).join("").trim()).toBe("");
    }
  });
}
