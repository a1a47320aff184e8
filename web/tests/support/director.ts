import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, pick, saved } from "./index.ts";
import { button } from "./locators.ts";

export const floor = (page: Page) => page.getByRole("img", { name: "The map of the raid" });
export const heading = (page: Page, name: string) => page.getByRole("heading", { name });
export const editor = (page: Page) => page.getByRole("textbox", { name: "Config" });

export async function restore(page: Page, sample: string): Promise<void> {
  await expect(heading(page, "Raid 1 of 40")).toBeVisible();
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), join(import.meta.dirname, "../frozen", sample));
  await expect(page.getByText("Restored 2 items")).toBeVisible();
  await page.keyboard.press("Escape");
}

export const stored = (page: Page, key: string) =>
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

/** Saves the evaluation on show, and compares it with what `director evaluate --json` gave. */
export async function expectEvaluation(page: Page, native: unknown): Promise<void> {
  // Through text once more, because JavaScript writes -0 as 0.
  expect(JSON.parse(await saved(button(page, "Save JSON")))).toEqual(JSON.parse(JSON.stringify(native)));
}
