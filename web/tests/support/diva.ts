import { join } from "node:path";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { DATA, expect, hasData, minmaxerJson, pick, ROOT, saved, textFile } from "./index.ts";
import { button } from "./locators.ts";

export const SAMPLE = join(ROOT, "crates/diva/samples/paper-lanterns.csv");
export const CHART = hasData ? join(DATA, "diva/neuro-mm/pv_8544_hard.dsc") : SAMPLE;
export const SMALL = "time,press,hold\n40,O,O\n41,X,X\n43,O\n46,X\n50,END";

export const score = (page: Page) => page.getByRole("status", { name: "Score", exact: true });

/** The page must show the command line's score, and export its very route file. */
export async function expectRoute(page: Page, chart: string, ...flags: string[]) {
  const native = minmaxerJson("diva", "solve", chart, ...flags);
  await expect(score(page)).toHaveText(native.score.toLocaleString("en"));
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  expect(JSON.parse(await saved(button(page, "Route JSON")))).toEqual(native);
}

export const mean = (page: Page) => page.getByRole("status", { name: "Mean score" });
export const framePerfect = (page: Page) => page.getByRole("radio", { name: "Frame-perfect" }).check();

/** As `expectRoute`, for a plan. */
export async function expectPlan(page: Page, chart: string, ...flags: string[]) {
  const native = minmaxerJson("diva", "plan", chart, ...flags);
  await expect(mean(page)).toHaveText(Math.round(native.mean_score).toLocaleString("en"));
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  expect(JSON.parse(await saved(button(page, "Route JSON")))).toEqual(native);
  return native;
}

/** A mod with one song, which has a Hard and a Normal script of one note. */
export function modZip() {
  const script = new Uint8Array(Int32Array.of(0x14050921, 58, 1000, 6, 4, 0, 0, 0, 0, 0, 0, 1, 900_000, 0).buffer);
  const songs =
    "pv_900.song_name=灯の歌\npv_900.song_name_en=Lantern Song\npv_900.difficulty.hard.0.script_file_name=rom/script/pv_900_x.dsc";
  const files = {
    "rom/script/pv_900_x.dsc": script,
    "rom/script/pv_900_normal.dsc": script,
    "rom/mod_pv_db.txt": strToU8(songs),
  };
  return { name: "mod.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(files)) };
}

export async function openSmall(page: Page, name = "small") {
  await pick(button(page, "Open chart"), textFile(`${name}_extreme.csv`, SMALL));
  await expect(page.locator(".song h2")).toHaveText(`${name}_extreme`);
}

/** Expects elements to be wholly on the screen at once, with nothing over them. */
export async function expectOnScreen(page: Page, ...selectors: string[]) {
  for (const selector of selectors) await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99 });
  const isPadOnTop = (pad: Element) => {
    const { x, y, width, height } = pad.getBoundingClientRect();
    return pad.contains(document.elementFromPoint(x + width / 2, y + height - 4));
  };
  expect(await page.locator(".pad").nth(2).evaluate(isPadOnTop)).toBe(true);
}
