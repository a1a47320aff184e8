import type { Page } from "@playwright/test";
import { expectOnScreen, framePerfect, openSmall, score } from "./support/diva.ts";
import { expect, expectAccessible, type Site, test } from "./support/index.ts";
import { button } from "./support/locators.ts";

async function practiseSmall(page: Page, site: Site) {
  await site.open("diva");
  await framePerfect(page);
  await openSmall(page);
  await expect(score(page)).toHaveText("11,360");
  await page.getByRole("tab", { name: "Practice" }).click();
}

test("practice calls and sounds each decision on time, at any speed", { tag: "@desktop" }, async ({ page, site }) => {
  await page.clock.install();
  await practiseSmall(page, site);
  const cue = page.getByRole("region", { name: "Next decision" });
  await expect(cue).toContainText("in 40.0 s");
  await page.getByRole("slider", { name: "Position" }).fill("38");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.5");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  // The audio clock is put on the page's, and each tone is noted with its pitch and its second since Play.
  const tones = await page.evaluateHandle(() => {
    const tones: [number, number][] = [];
    const began = performance.now();
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => (performance.now() - began) / 1000 });
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at = 0) {
      tones.push([this.frequency.value, at]);
      start.call(this, at);
    };
    return tones;
  });
  await button(page, "Play").click();

  await page.clock.runFor(2000);
  await expect(cue).toContainText("in 1.0 s");
  await page.clock.runFor(2000);
  await expect(cue).toHaveClass(/\bnow\b/);
  await expect(cue.locator(".order")).toHaveText("Hold early 1");
  await page.clock.runFor(5000);
  await expect(cue).not.toHaveClass(/\bnow\b/);
  await expect(cue.locator(".order")).toContainText("Wrong");
  await page.clock.runFor(2000);
  const [chime, decision, mistake] = [1560, 1040, 200];
  const due = [
    [chime, 39.2],
    [decision, 40],
    [chime, 40.2],
    [decision, 41],
    [chime, 42.2],
    [mistake, 43],
  ];
  const expected = due.map(([pitch, time]) => [pitch, expect.closeTo(2 * (time - 38), 1)]);
  expect(await tones.jsonValue()).toEqual(expected);

  await page.getByRole("checkbox", { name: "Tick on notes" }).uncheck();
  await page.clock.runFor(6000);
  await expect(cue).toContainText("No more decisions");
  expect(await tones.jsonValue()).toEqual(expected);
});

test("practice runs in real time and cues each decision", async ({ page, site }) => {
  await practiseSmall(page, site);
  const cue = page.getByRole("region", { name: "Next decision" });
  await expect(cue).toContainText("in 40.0 s");
  await button(page, "Next decision").click();
  await expect(cue).toContainText("in 3.0 s");
  await expect(cue.locator(".order")).toHaveText("Hold early 1");
  await expectAccessible(page);

  await page.getByRole("slider", { name: "Position" }).fill("44.5");
  await expect(cue.locator(".order")).toHaveText("Hit late 1");
  await button(page, "Play").click();
  await expect(cue).toContainText("No more decisions");
});

test("a passage loops, and each time round is scored by the keys and pads that were pressed", async ({
  page,
  site,
}) => {
  await page.clock.install();
  await site.open("diva");
  await framePerfect(page);
  await openSmall(page);
  await page.getByRole("radio", { name: "On the beat" }).check();
  await expect(score(page)).toHaveText("11,100");
  await page.getByRole("button", { name: /^Loop 0:41/ }).click();
  const position = page.getByRole("slider", { name: "Position" });
  await expect(position).toHaveValue("38");
  // The keys must still work after a list has been used.
  await page.getByRole("combobox", { name: "Speed" }).click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1");
  await page.getByRole("checkbox", { name: "Tick on notes" }).uncheck();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press("Space");

  const attempt = page.getByRole("region", { name: "Last attempt" });
  const playRound = async (letsGo: boolean) => {
    await page.keyboard.down("s");
    await page.clock.fastForward(1000);
    if (letsGo) await page.keyboard.up("s");
    await page.clock.fastForward(1000);
    await button(page, "△").click();
    await page.clock.fastForward(3000);
    await page.keyboard.press("a");
    await page.clock.fastForward(1000);
    await page.keyboard.up("s");
    await expect(position).toHaveValue("38");
  };
  await page.clock.fastForward(3000);
  await playRound(false);
  await expect(attempt).toContainText("Against the route0Played as planned3 / 3");
  await page.clock.fastForward(3000);
  await playRound(true);
  await expect(attempt).toContainText("Against the route-7,800");
});

test("practice starts from a time in the sheet, and remembers its place and speed", async ({ page, site }) => {
  await site.open("diva");
  await button(page, "Practise from 1:00.00").click();
  const position = page.getByRole("slider", { name: "Position" });
  await expect(position).toHaveValue(/^57/);
  await position.fill("70");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.5");
  await page.getByRole("tab", { name: "Editor" }).click();
  await page.goBack();
  for (const _ of ["after another tab", "after a reload"]) {
    await expect(position).toHaveValue("70");
    await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("0.5");
    await page.reload();
  }
  await position.fill("80");
  await page.reload();
  await expect(position).toHaveValue("80");
});

test("on a phone the cue, the timeline and the pads fit on the screen, either way up", async ({
  page,
  site,
  isMobile,
}) => {
  test.skip(!isMobile, "this is about phones");
  await site.open("diva?tab=practice");
  await expectOnScreen(page, ".cue", ".practice .flush", ".pads", ".transport");
  await page.setViewportSize({ width: 844, height: 390 });
  await expectOnScreen(page, ".cue", ".practice .flush", ".pads", ".transport");
});
