import type { Page } from "@playwright/test";
import { expect, saved } from "./index.ts";
import { button } from "./locators.ts";

/** Saves the evaluation on show, and compares it with what `director evaluate --json` gave. */
export async function expectEvaluation(page: Page, native: unknown): Promise<void> {
  // Through text once more, because JavaScript writes -0 as 0.
  expect(JSON.parse(await saved(button(page, "Save JSON")))).toEqual(JSON.parse(JSON.stringify(native)));
}
