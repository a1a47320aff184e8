import type { Page } from "@playwright/test";
import { openTab, typeSkill } from "./support/armor.ts";
import { framePerfect } from "./support/diva.ts";
import { expect, minmaxerJson, test } from "./support/index.ts";

declare const moves: string[];

/** Notes every control that moves on the page. Gives the moves since it was last asked. */
async function watchControls(page: Page, selector: string) {
  await page.addInitScript((selector) => {
    const moves: string[] = [];
    const places = new WeakMap<Element, string>();
    const look = () => {
      for (const control of document.querySelectorAll(selector)) {
        const { left, top, width } = control.getBoundingClientRect();
        if (width === 0) continue;
        const before = places.get(control);
        const now = `${Math.round(left + scrollX)},${Math.round(top + scrollY)}`;
        if (before && before !== now) moves.push(`${control.parentElement?.textContent}: ${before} to ${now}`);
        places.set(control, now);
      }
      requestAnimationFrame(look);
    };
    look();
    Object.assign(window, { moves });
  }, selector);
  return () => page.evaluate(() => new Promise<string[]>((done) => requestAnimationFrame(() => done(moves.splice(0)))));
}

/** From now on, no engine hears of the work that it is asked for, so the page waits. */
const stallEngines = (page: Page) =>
  page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });

/** Starts work that never ends, and expects its progress bars to come without moving any control. */
async function expectSteadyWait(page: Page, moved: () => Promise<string[]>, start: () => Promise<unknown>) {
  await expect(page.locator("[aria-busy=true], progress")).toHaveCount(0);
  await stallEngines(page);
  await page.clock.pauseAt(Date.now() + 60_000);
  await start();
  await page.clock.runFor(100);
  await page.evaluate(() => moves.splice(0));
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await page.clock.resume();
  await expect(page.getByRole("progressbar").first()).toBeVisible();
  expect(await moved()).toEqual([]);
}

test("diva's dials stay in place while a route is solved", async ({ page, site }) => {
  await page.clock.install();
  const moved = await watchControls(page, "main :is(button, input)");
  await site.open("diva");
  await framePerfect(page);
  await expect(page.locator(".curve svg")).toBeVisible();
  await expectSteadyWait(page, moved, () => page.getByRole("radio", { name: "On the beat" }).check());
});

test("diva's stages and curve push nothing when they come after the route", async ({ page, site }) => {
  const moved = await watchControls(page, "main:has(.summary, .practice) :is(button, input, select)");
  await site.open("diva");
  await expect(page.locator(".stages li").first()).toBeVisible();
  expect(await moved()).toEqual([]);

  await page.getByRole("tab", { name: "Practice" }).click();
  await page.reload();
  await expect(page.getByRole("option", { name: "Stage 1", exact: true })).toBeAttached();
  expect(await moved()).toEqual([]);

  await page.getByRole("tab", { name: "Route" }).click();
  await framePerfect(page);
  await expect(page.locator(".curve svg")).toBeVisible();
  await page.reload();
  await expect(page.locator(".curve svg")).toBeVisible();
  expect(await moved()).toEqual([]);
});

test("armor's sets stay in place while the next are searched for", async ({ page, site }) => {
  await page.clock.install();
  const moved = await watchControls(page, "main :is(button, input)");
  await site.open("armor?game=sample");
  await typeSkill(page, "Keen Edge");
  await expect(page.locator(".found").first()).toBeVisible();
  await expectSteadyWait(page, moved, () => page.getByRole("combobox", { name: "Order" }).selectOption({ index: 1 }));
});

test("armor's page stays in place while the skills that fit are marked", async ({ page, site }) => {
  await page.clock.install();
  const moved = await watchControls(page, "main :is(button, input, summary)");
  await site.open("armor?game=sample");
  await openTab(page, "Charms");
  await expectSteadyWait(page, moved, () => openTab(page, "Search"));
});

test("armor's charms stay in place while they are appraised", async ({ page, site }) => {
  await page.clock.install();
  const moved = await watchControls(page, "main :is(button, input)");
  await site.open("armor?game=sample&tab=charms");
  await page.locator(".blank").getByRole("button").click();
  await expect(page.locator(".charm-list li").first()).toBeVisible();
  await openTab(page, "Saved");
  await expectSteadyWait(page, moved, () => openTab(page, "Charms"));
});

for (const [locale, width, height] of [
  ["en-GB", 1024, 730],
  ["en-GB", 844, 390],
  ["ja", 320, 640],
] as const) {
  test.describe(`${width} wide in ${locale}`, () => {
    test.use({ locale, viewport: { width, height } });

    test(
      "the viewer's controls stay in place while a replay is worked out and watched",
      { tag: "@desktop" },
      async ({ page, site }, info) => {
        const file = info.outputPath("game.mmwars");
        const { checksum } = minmaxerJson("wars", "match", "rush", "bot", "--ticks", "1500", "--replay", file);
        await page.route("**/game.mmwars", (route) => route.fulfill({ path: file }));
        const moved = await watchControls(page, ".actions button, .viewpoint input, [role=tab]");
        await site.open("wars?replay=game.mmwars");
        await expect(page.getByText(checksum)).toBeVisible();
        for (const tick of ["300", "600", "900", "1200", "1500"]) {
          await page.locator(".transport input").fill(tick);
          await expect(page.locator("[data-tick]")).toHaveAttribute("data-tick", tick);
        }
        await expect(page.locator(".candidates")).toBeVisible();
        await expect(page.getByRole("progressbar")).toHaveCount(0);
        expect(await moved()).toEqual([]);
      },
    );
  });
}
