import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { SITE } from "./native.ts";
import { serveFolder } from "./server.ts";

export { DATA, hasData, minmaxer, minmaxerJson, ROOT } from "./native.ts";
export { expect };

export interface Site {
  url: string;
  /** Goes to a page, such as `armor` or `diva?tab=editor`. */
  open(route?: string): Promise<void>;
  /** Waits until the site is cached, stops its server, cuts the network and loads the page again. Needs `@offline`. */
  goOffline(): Promise<void>;
  /** Allows requests to another server that the test started. */
  allow(url: string): void;
}

/** Each test has its own server, and fails on an uncaught error or on a request that leaves the site. */
export const test = base.extend<{ site: Site }>({
  // A page caches the whole site as it opens, which is much work. Tests that depend on that are tagged @offline.
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to learn what a fixture needs
  serviceWorkers: ({}, use, { tags }) => use(tags.includes("@offline") ? "allow" : "block"),
  site: async ({ page, context }, use) => {
    const server = await serveFolder(SITE);
    const allowed = [server.url, "blob:", "data:"];
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    context.on("request", (request) => {
      if (!allowed.some((start) => request.url().startsWith(start))) faults.push(`request to ${request.url()}`);
    });
    await use({
      url: server.url,
      open: async (route = "") => void (await page.goto(`${server.url}#/${route}`)),
      allow: (url) => void allowed.push(url),
      goOffline: async () => {
        await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
        await server.close();
        await context.setOffline(true);
        await page.reload();
      },
    });
    await server.close();
    expect(faults).toEqual([]);
  },
});

/** Fails on a serious accessibility fault, light or dark, and if the page is wider than the screen. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html}`))).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
  const spilling = await page
    .locator(".field")
    .evaluateAll((fields) =>
      fields.filter((field) => field.scrollWidth > field.clientWidth + 1).map((field) => field.textContent),
    );
  expect(spilling).toEqual([]);
}

type Files = Parameters<Locator["setInputFiles"]>[0];

/** Presses a button that asks for files, and answers it. */
export async function pick(button: Locator, files: Files): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
}

/** A frozen sample that is JSON. */
export const frozen = (name: string) => JSON.parse(readFileSync(join(import.meta.dirname, "../frozen", name), "utf8"));

export const textFile = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Presses a button that saves a file, and gives the file's text. */
export async function saved(button: Locator): Promise<string> {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFileSync(await download.path(), "utf8");
}

/** Words that Japanese pages write in Latin letters too. */
const SAME_IN_JAPANESE = ["minmaxer", "CodeWars", "English", "Project", "Arcade", "Russian", "Cup", "Apache", "Lv"];

/**
 * Fails if the page, which is in Japanese, shows or announces an English word. Abbreviations in capitals pass, and so
 * does what is in `code`, `kbd`, a text field or an element marked `translate="no"`.
 */
export async function expectNoEnglish(page: Page, ...alsoAllowed: string[]): Promise<void> {
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  const texts = await page.evaluate(() =>
    [...document.body.querySelectorAll("*")]
      .filter((element) => !element.closest("script, style, noscript, code, kbd, pre, textarea, [translate=no]"))
      .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "title", "placeholder", "alt", "label"].map((name) => element.getAttribute(name) ?? ""),
      ]),
  );
  const allowed = [...alsoAllowed, ...SAME_IN_JAPANESE];
  const hasEnglish = (text: string) =>
    /[a-z]{3}|[A-Z][a-z]{2}/.test(allowed.reduce((rest, word) => rest.replaceAll(word, " "), text));
  expect([...new Set(texts.filter(hasEnglish))]).toEqual([]);
}
