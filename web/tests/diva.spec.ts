import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { pinch, slide } from "./support/gestures.ts";
import {
  DATA,
  expect,
  expectAccessible,
  hasData,
  minmaxer,
  minmaxerJson,
  pick,
  ROOT,
  saved,
  test,
  textFile,
} from "./support/index.ts";
import { film } from "./support/video.ts";

const SAMPLE = join(ROOT, "crates/diva/samples/paper-lanterns.csv");
const CHART = hasData ? join(DATA, "diva/neuro-mm/pv_8544_hard.dsc") : SAMPLE;
const SMALL = "time,press,hold\n40,O,O\n41,X,X\n43,O\n46,X\n50,END";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const score = (page: Page) => page.getByRole("status", { name: "Score" });

/** The page must show the command line's score, and export its very route file. */
async function expectRoute(page: Page, chart: string, ...flags: string[]) {
  const native = minmaxerJson("diva", "solve", chart, ...flags);
  await expect(score(page)).toHaveText(native.score.toLocaleString("en"));
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  expect(JSON.parse(await saved(button(page, "Route JSON")))).toEqual(native);
}

test("a chart's route is the command line's, under every dial, and again offline", async ({ page, site }) => {
  const engines: string[] = [];
  page.on("worker", (worker) => engines.push(worker.url()));
  await site.open("diva");
  await expectRoute(page, SAMPLE);
  expect(new Set(engines).size).toBe(1);

  await pick(button(page, "Open chart"), CHART);
  await expectRoute(page, CHART);
  const curve = page.getByRole("slider", { name: "Score against mistakes" });
  await curve.click();
  await expect(page.locator("summary")).toContainText("Most mistakes");
  await expectRoute(page, CHART, "--max-mistakes", (await curve.getAttribute("aria-valuenow")) ?? "");

  await page.locator("summary").click();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "FINE" }).check();
  const dials = { "Most mistakes": "6", "Least life": "100", "Frames to let go": "3", "Max-hold margin": "4" };
  for (const [name, value] of Object.entries(dials)) await page.getByRole("spinbutton", { name }).fill(value);
  await page.getByLabel("Rules").selectOption("article");
  await page.getByRole("checkbox", { name: "Old cabinet" }).check();
  const flags =
    "--timing fine --max-mistakes 6 --min-life 100 --release-frames 3 --margin 4 --rules article --old-cabinet";
  await expectRoute(page, CHART, ...flags.split(" "));

  await site.goOffline();
  await expectRoute(page, CHART, ...flags.split(" "));
  await page.getByRole("radio", { name: "Casual" }).check();
  await expectRoute(page, CHART, ...flags.split(" "), "--style", "casual");
});

test("a folder's charts get their titles and the command line's scores", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  test.skip(!hasData, "the real charts are absent");
  const folder = join(DATA, "diva/neuro-mm");
  const native = minmaxer("diva", "solve", folder, "--json")
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await site.open("diva");
  await pick(button(page, "Open folder"), folder);
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(native.length + 1);
  await expectAccessible(page);
  for (const { file, title, score: points } of native) {
    await page
      .getByRole("dialog")
      .getByRole("button", { name: `· ${file}` })
      .click();
    await expect(page.locator(".song h2")).toHaveText(title);
    await expect(score(page)).toHaveText(points.toLocaleString("en"));
    await button(page, "Library").click();
  }
});

test(
  "a bad chart gets the command line's message, and a dropped one then works",
  { tag: "@desktop" },
  async ({ page, site }, info) => {
    await site.open("diva");
    const bad = info.outputPath("bad.csv");
    writeFileSync(bad, "time,press\n1,O\n2,<b>Q</b>\n");
    await pick(button(page, "Open chart"), bad);
    await expect(page.getByRole("alert")).toContainText("bad.csv: line 3");
    const squeezed = (text: string) => text.replace(/[\s│]/g, "");
    expect(squeezed(minmaxer("diva", "solve", bad).stderr)).toContain(
      squeezed(await page.getByRole("alert").innerText()),
    );

    const title = "<img src=x onerror=alert(1)>";
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "small.csv"));
      return transfer;
    }, `# title: ${title}\n${SMALL}`);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await expect(page.locator(".song h2")).toHaveText(title);
    await button(page, "Extreme").click();
    await expect(score(page)).toHaveText("11,360");
    expect(await saved(button(page, "Sheet CSV"))).toContain(',3,0:43.00,○,Wrong,,"keep ×○ · press any of △□"');

    const [good, svg] = [info.outputPath("small.csv"), info.outputPath("route.svg")];
    writeFileSync(good, `# title: ${title}\n${SMALL}`);
    minmaxer("diva", "solve", good, "--difficulty", "extreme", "--svg", svg);
    const shapes = (text: string) => text.match(/<(path|rect|use)[^>]*>/g);
    expect(shapes(await saved(button(page, "Timeline SVG")))).toEqual(shapes(readFileSync(svg, "utf8")));

    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("table", { name: "Route sheet" })).toBeVisible();
    await expect(page.getByRole("tablist")).toBeHidden();
  },
);

test("a long search shows progress and can be cancelled", { tag: "@desktop" }, async ({ page, site }) => {
  const rows = Array.from({ length: 45_000 }, (_, row) => {
    const letter = "TSXO"[Math.floor(row * 1.618) % 4];
    return `${(1 + row * 0.07).toFixed(2)},${letter},${row % 3 ? "" : letter}`;
  });
  await site.open("diva");
  await page.getByRole("radio", { name: "Any" }).check();
  await pick(button(page, "Open chart"), textFile("long_extreme.csv", `time,press,hold\n${rows.join("\n")}`));
  await expect(page.getByRole("progressbar", { name: "Solving" })).toBeVisible();
  await button(page, "Cancel").click();
  await expect(button(page, "Run again")).toBeVisible();

  await page.getByRole("radio", { name: "COOL" }).check();
  await pick(button(page, "Open chart"), textFile("small_extreme.csv", SMALL));
  await expect(score(page)).toHaveText("11,360");
});

test("the timeline zooms and moves by buttons, keys, and fingers or the mouse", async ({ page, site, hasTouch }) => {
  await site.open("diva");
  const timeline = page.locator(".timeline canvas");
  const position = page.getByRole("slider", { name: "Position" });
  const start = async () => Number(await position.inputValue());
  /** The seconds that are out of view. */
  const unseen = async () => Number(await position.getAttribute("max"));
  const picture = () => timeline.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await button(page, "Whole song").click();
  await expect.poll(unseen).toBe(0);
  const whole = await picture();

  await button(page, "Zoom in").click();
  await expect.poll(unseen).toBeGreaterThan(0);
  expect((await picture()) === whole).toBe(false);
  const duration = (await unseen()) / (1 - 1 / 1.6);
  const span = async () => duration - (await unseen());
  expect(await start()).toBeCloseTo((await unseen()) / 2);
  await timeline.press("+");
  await expect.poll(span).toBeCloseTo(duration / 1.6 ** 2);

  const wide = await span();
  if (hasTouch) await pinch(timeline);
  else {
    await timeline.hover();
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -200 * Math.log(3));
    await page.keyboard.up("Control");
  }
  await expect.poll(span).toBeCloseTo(wide / 3, 1);
  expect((await start()) + (await span()) / 2).toBeCloseTo(duration / 2, 0);

  const [before, { width, height }] = [await start(), await timeline.boundingBox()];
  const at = (offset: number) => ({ x: width / 2 + offset, y: height / 2 });
  if (hasTouch) await slide(timeline, [50, -50]);
  else await timeline.dragTo(timeline, { sourcePosition: at(50), targetPosition: at(-50) });
  await expect.poll(start).toBeCloseTo(before + (100 / width) * (await span()), 1);
  await timeline.press("ArrowLeft");
  await expect.poll(start).toBeCloseTo(before + (100 / width - 0.15) * (await span()), 1);

  await button(page, "Whole song").click();
  await expect.poll(async () => (await picture()) === whole).toBe(true);
});

test("practice calls and sounds each decision on time, at any speed", { tag: "@desktop" }, async ({ page, site }) => {
  await page.clock.install();
  await site.open("diva?tab=practice");
  await pick(button(page, "Open chart"), textFile("small_extreme.csv", SMALL));
  const cue = page.getByRole("region", { name: "Next decision" });
  await expect(cue).toContainText("in 40.0 s");
  await page.getByRole("slider", { name: "Position" }).fill("38");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.5");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  // The audio clock is put on the page's, and each tone is noted with its pitch and its second since Play.
  const tones = await page.evaluateHandle(() => {
    const [tones, began] = [[] as [number, number][], performance.now()];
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
    [decision, 41],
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
  await site.open("diva?tab=practice");
  await pick(button(page, "Open chart"), textFile("small_extreme.csv", SMALL));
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

test("a chart tapped along to a video is snapped, corrected, saved and solved", async ({ page, site }, info) => {
  await site.open("diva?tab=editor");
  await pick(button(page, "Open video"), textFile("notes.mp4", "no video"));
  await expect(page.getByRole("alert")).toContainText("notes.mp4: this browser cannot play it");
  await button(page, "Close").click();
  await pick(button(page, "Open video"), await film(page, 4));
  const position = page.getByRole("slider", { name: "Position" });
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 64);
  const length = await page.locator("video").evaluate((video: HTMLVideoElement) => video.duration);
  await expect(position).toHaveAttribute("max", String(length));

  await page.getByRole("checkbox", { name: "Snap taps" }).check();
  await position.fill("1.04");
  await button(page, "○").click({ delay: 600 });
  await position.fill("1.97");
  await page.keyboard.press("w");
  await page.keyboard.press("s");
  await button(page, "Later").click();
  for (const name of ["Press △", "Press ×"]) await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
  await button(page, "Hold ×").click();
  await button(page, "Hold □").click();
  await button(page, "Undo").click();

  await position.fill("3");
  await button(page, "Play").click();
  await expect
    .poll(() => page.locator("video").evaluate((video: HTMLVideoElement) => video.currentTime))
    .toBeGreaterThan(3.3);
  await page.keyboard.press("e");
  await page.getByRole("textbox", { name: "Title" }).fill("Tapped");
  await expectAccessible(page);

  await page.reload();
  const csv = await saved(button(page, "Save CSV"));
  const [first, second, third = ""] = csv.split("\n").slice(4);
  expect([first?.split(",").slice(0, 3), second?.split(",").slice(0, 2)]).toEqual([
    ["1.00000", "O", "O"],
    ["2.25000", "TX"],
  ]);
  expect(third).toMatch(/^([3-9]|1\d)\.(00|25|50|75)000,R,,$/);
  const chart = info.outputPath("tapped.csv");
  writeFileSync(chart, csv);
  await button(page, "Plan its route").click();
  await expectRoute(page, chart);
});
