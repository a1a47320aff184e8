import { writeFileSync } from "node:fs";
import {
  CHART,
  expectPlan,
  expectRoute,
  framePerfect,
  mean,
  modZip,
  openSmall,
  SAMPLE,
  SMALL,
  score,
} from "./support/diva.ts";
import { pinch, slide } from "./support/gestures.ts";
import { expect, expectAccessible, expectNoEnglish, minmaxer, pick, saved, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";

test("a chart's route is the command line's, under every dial, and again offline", { tag: "@offline" }, async ({
  page,
  site,
}) => {
  const engines: string[] = [];
  page.on("worker", (worker) => engines.push(worker.url()));
  await site.open("diva");
  await framePerfect(page);
  await expectRoute(page, SAMPLE);
  await expect(page.getByText(/With a human's scatter of 20 ms, this route has a mean of 42\d,\d+/)).toBeVisible();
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

test("a cancelled search leaves no old route to export", { tag: "@desktop" }, async ({ page, site }) => {
  const rows = Array.from({ length: 9000 }, (_, row) => {
    const letter = "TSXO"[Math.floor(row * 1.618) % 4];
    return `${(1 + row * 0.07).toFixed(2)},${letter},${row % 3 ? "" : letter}`;
  });
  await site.open("diva");
  await framePerfect(page);
  await page.getByRole("radio", { name: "On the beat" }).check();
  await page.getByRole("radio", { name: "Casual" }).check();
  await pick(button(page, "Open chart"), textFile("long_extreme.csv", `time,press,hold\n${rows.join("\n")}`));
  await expect(page.locator(".song h2")).toHaveText("long_extreme");
  await expect(button(page, "Route JSON")).toBeEnabled();

  await page.getByRole("radio", { name: "Any" }).check();
  await page.getByRole("radio", { name: "Greedy" }).check();
  await expect(page.getByRole("progressbar", { name: "Solving" })).toBeVisible();
  for (const name of ["Print", "Sheet CSV", "Timeline SVG", "Route JSON"])
    await expect(button(page, name)).toBeDisabled();
  // The browser can still print the old route.
  const printedSettings = page.locator(".answer > .print-only");
  await expect(printedSettings).toHaveText("Extreme · Casual · Timing: On the beat");
  await page.locator(".answer").getByRole("button", { name: "Cancel" }).click();
  await expect(printedSettings).toHaveCount(0);
  await expect(button(page, "Run again")).toBeVisible();
  await expect(button(page, "Route JSON")).toHaveCount(0);
  await expect(score(page)).toHaveCount(0);

  await openSmall(page);
  await page.getByRole("radio", { name: "COOL" }).check();
  await expect(score(page)).toHaveText("11,360");
});

test("scoring as another difficulty shows, and Reset undoes it", async ({ page, site }) => {
  await site.open("diva");
  await framePerfect(page);
  await pick(button(page, "Open chart"), textFile("small_hard.csv", SMALL));
  await expect(page.locator(".song h2")).toHaveText("small_hard");
  const scoredAs = async () => JSON.parse(await saved(button(page, "Route JSON"))).difficulty;
  await page.locator("summary").click();
  await page.getByLabel("Score as").selectOption("extreme");
  expect(await scoredAs()).toBe("extreme");
  await page.reload();
  await expect(page.locator(".song p")).toHaveText("Hard · 4 notes · scored as Extreme");
  await expect(page.locator("summary")).toContainText("Score as: Extreme");
  await page.locator("summary").click();
  await button(page, "Reset").click();
  await expect(page.locator(".song p")).toHaveText("Hard · 4 notes");
  expect(await scoredAs()).toBe("hard");

  await pick(button(page, "Open chart"), textFile("small_normal.csv", SMALL));
  await expect(page.getByRole("alert")).toContainText("small_normal.csv: this chart's difficulty is normal");
});

test("the plan leads, and is the command line's at each stage and scatter", async ({ page, site }) => {
  await site.open("diva");
  await expectPlan(page, SAMPLE);
  await expect(page.getByText("This is assumed.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("slider", { name: "Timing scatter" }).fill("30");
  await expectPlan(page, SAMPLE, "--scatter", "30");

  await pick(button(page, "Open chart"), CHART);
  await button(page, "From a result").click();
  await page.getByRole("spinbutton", { name: "COOL" }).fill("50");
  await page.getByRole("spinbutton", { name: "FINE" }).fill("450");
  await expect(page.getByRole("alert")).toContainText("swapped");
  await page.getByRole("spinbutton", { name: "COOL" }).fill("1800");
  await page.getByRole("button", { name: /^Plan for \d/ }).click();
  const flags = ["--cool", "1800", "--fine", "450"];
  await expectPlan(page, CHART, ...flags);

  await page.getByRole("button", { name: /^Stage 2:/ }).click();
  await page.reload();
  const stage = JSON.parse(minmaxer("diva", "plan", CHART, ...flags, "--stage", "2", "--json").stdout);
  await expect(mean(page)).toHaveText(Math.round(stage.mean_score).toLocaleString("en"));
  await expect(page.getByRole("combobox", { name: "Route on show" })).toHaveValue("2");
  expect(JSON.parse(await saved(button(page, "Route JSON"))).route).toEqual(stage.route);
});

test("a tapping test of 20 seconds gives the scatter of the taps", async ({ page, site }) => {
  await page.clock.install();
  await site.open("diva");
  await openSmall(page);
  await button(page, "Tapping test").click();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await button(page, "Start").click();
  // The keys count wherever the focus is.
  await page.getByText("A beat plays").click();
  // Each tap comes 60 ms late, give or take 10.
  for (let beat = 1; beat <= 40; beat++) {
    await page.clock.fastForward((beat === 1 ? 560 : 500) + (beat % 2 ? 20 : -20) - (beat === 1 ? 10 : 0));
    await (beat % 2 ? page.locator(".tap-pad").dispatchEvent("pointerdown") : page.keyboard.press("k"));
  }
  await page.clock.runFor(1000);
  await page.clock.resume();
  await button(page, "Plan for 10.1 ms").click();
  await expect(page.locator(".scatter b")).toHaveText("10.1 ms");
});

test("a tapped decision moves the score, and her own route is kept and reviewed", async ({ page, site }, info) => {
  await site.open("diva");
  await openSmall(page);
  await page.getByRole("slider", { name: "Timing scatter" }).fill("0");
  await expect(mean(page)).toHaveText(/^11,/);
  await button(page, "Type it").click();
  await page.getByRole("textbox", { name: "Decisions" }).fill("0:43 wrnog");
  await button(page, "Score my route").click();
  await expect(page.getByRole("alert")).toContainText('line 1: unknown word "wrnog"');
  await page.getByRole("textbox", { name: "Decisions" }).fill("# for Sunday\n0:43 wrong # left thumb");
  await button(page, "Score my route").press("Enter");
  await expect(mean(page)).toHaveText("8,310");
  await expect(page.getByRole("region", { name: "Where your route loses points" })).toContainText(
    "My route: 0:43.00 Wrong",
  );

  await button(page, "Whole song").click();
  const timeline = page.locator(".timeline canvas");
  const { width } = await timeline.boundingBox();
  await timeline.click({ position: { x: (46 / 50) * width, y: 100 } });
  const decision = page.getByRole("group", { name: "Decision" });
  await expect(decision).toContainText("0:46.00");
  await decision.getByRole("button", { name: "Wrong" }).click();
  await expect(mean(page)).toHaveText("11,100");
  await decision.getByRole("button", { name: "Later" }).click();
  await expect(decision).toContainText("late 1");
  await decision.getByRole("button", { name: "Later" }).click();
  await expect(mean(page)).toHaveText("11,000");
  await expectAccessible(page);

  await page.reload();
  await expect(mean(page)).toHaveText("11,000");
  await button(page, "Type it").click();
  await expect(page.getByRole("textbox")).toHaveValue(/late 2.*\n# for Sunday\n# left thumb \(0:43 wrong\)\n$/);
  await page.keyboard.press("Escape");
  const chart = info.outputPath("small_extreme.csv");
  const sheet = info.outputPath("sheet.csv");
  writeFileSync(chart, SMALL);
  writeFileSync(sheet, await saved(button(page, "Sheet CSV")));
  expect(JSON.parse(minmaxer("diva", "review", chart, sheet, "--json").stdout).score).toBe(11_000);

  // Changing the plan's own decision would replace her route, so it asks first.
  await page.getByRole("combobox", { name: "Route on show" }).selectOption("best");
  await expect(mean(page)).not.toHaveText("11,000");
  await button(page, "Next note").click();
  const asked = page.waitForEvent("dialog").then((question) => question.dismiss());
  await decision.getByRole("button", { name: "Miss" }).click();
  await asked;
  await page.getByRole("combobox", { name: "Route on show" }).selectOption("mine");
  await expect(mean(page)).toHaveText("11,000");
  await button(page, "Delete my route").click();
  await expect(mean(page)).not.toHaveText("11,000");
  await pick(button(page, "Open sheet"), sheet);
  await expect(mean(page)).toHaveText("11,000");
});

test("quick taps on Later all count, and the button stays under the finger", async ({ page, site }) => {
  await site.open("diva");
  await expect(page.getByRole("button", { name: /^Stage 1/ })).toBeVisible();
  await button(page, "Next note").click();
  const later = button(page, "Later");
  await later.evaluate((button) => button.scrollIntoView({ block: "center" }));
  const { x, y } = await later.boundingBox();
  // A slow device takes a while to score a route.
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (...message) => setTimeout(post, 100, ...message);
  });
  await page.mouse.click(x + 9, y + 9, { clickCount: 3, delay: 20 });
  const heights = new Set<number>();
  await expect(async () => {
    heights.add(Math.round((await later.boundingBox()).y - y));
    expect(await page.getByRole("status", { name: "Timing" }).innerText()).toBe("late 3");
  }).toPass({ intervals: [30], timeout: 20_000 });
  expect(Math.max(...[...heights].map(Math.abs))).toBeLessThan(2);
});

test("the curve takes the tapped route, and a printed sheet says whose it is", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("diva");
  await framePerfect(page);
  await openSmall(page);
  await button(page, "Next note").click();
  await button(page, "Miss").click();
  const choice = page.getByRole("combobox", { name: "Route on show" });
  await expect(choice).toHaveValue("mine");
  await page.emulateMedia({ media: "print" });
  await expect(choice).toBeVisible();
  await page.emulateMedia({ media: "screen" });

  const curve = page.getByRole("slider", { name: "Score against mistakes" });
  await curve.press("End");
  await expect(score(page)).toHaveText("11,360");
  await choice.selectOption("best");
  await page.getByRole("radio", { name: "Casual" }).check();
  await expect(score(page)).toHaveText("5,020");
  await curve.press("Home");
  await expect(page.getByRole("radio", { name: "Greedy" })).toBeChecked();
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja-JP" });

  test("no screen, title or everyday message is in English", async ({ page, site, isMobile }) => {
    await site.open("diva");
    await expect(page.locator(".song h2")).toContainText("提灯");
    await expect(page.getByRole("button", { name: /^段階 1/ })).toBeVisible();
    await page.getByRole("button", { name: "0:09.51", exact: true }).click();
    await button(page, "見逃す").click();
    await expect(page.getByRole("region", { name: "損をしている箇所" })).toBeVisible();
    if (isMobile) await page.setViewportSize({ width: 360, height: 740 });
    const heightOf = async (selector: string) => (await page.locator(selector).boundingBox()).height;
    expect(await heightOf(".decision [aria-pressed=true]")).toBeLessThan(50);
    await expectNoEnglish(page);
    await button(page, "入力する").click();
    await page.getByRole("textbox").fill("0:09.51 見逃す\n0:01 切替");
    await button(page, "このルートを採点").click();
    await expect(page.getByRole("alert")).toContainText("2 行目: 0:01.00 にノーツはありません");
    await expectNoEnglish(page);
    await page.keyboard.press("Escape");
    for (const name of ["リザルトから", "タップテスト", "譜面一覧"]) {
      await button(page, name).press("Enter");
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectNoEnglish(page);
      await page.keyboard.press("Escape");
    }

    await page.getByRole("radio", { name: "理論値" }).check();
    await expect(page.getByRole("slider", { name: "ミス数とスコア" })).toBeVisible();
    await pick(button(page, "譜面を開く"), textFile("譜面.CSV", "time,press\n2,O\n1,O"));
    await expect(page.getByRole("alert")).toContainText("3 行目: 0:01.00 の行の順序が違います");
    await expectNoEnglish(page);
    await pick(button(page, "譜面を開く"), modZip());
    await expect(page.locator(".song h2")).toHaveText("灯の歌");
    for (const name of ["練習", "エディタ"]) {
      await page.getByRole("tab", { name }).click();
      await expect(page.locator(".pads")).toBeVisible();
      expect(await heightOf(".transport")).toBeLessThan(50);
      await expectNoEnglish(page);
    }
  });

  test("a refused chart's message says how to mend it", async ({ page, site }) => {
    await site.open("diva");
    await expect(page.locator(".song h2")).toBeVisible();
    // armor counts rows too, and its name for them must not replace the chart's.
    await site.open("armor");
    await expect(page.getByRole("tab", { name: "お守り" })).toBeVisible();
    await site.open("diva");
    const rows = Array.from({ length: 50_001 }, (_, index) => `${(1 + index / 20).toFixed(2)},O`);
    for (const [text, advice] of [
      ["time,press,hold,chain\n1,L,,yes", "使えるのは start・piece です"],
      ["time,press,hold,chain\n1,5,O", "時間の小数点はピリオドにしてください"],
      ["time,press,hodl\n1,O,O", '（もしかして "hold"）'],
      ["time,press,memo\n1,O,a", "time・press・hold・chain の 4 列をすべて書いてください"],
      [`time,press\n${rows.join("\n")}`, "譜面の行が多すぎます（上限 50000）"],
    ]) {
      await pick(button(page, "譜面を開く"), textFile("譜面.csv", text));
      await expect(page.getByRole("alert")).toContainText(advice);
    }
  });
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
