import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { PALETTES } from "../wars/paint/palette.ts";
import { Pen } from "../wars/paint/pen.ts";
import { pinch, swipeUp } from "./support/gestures.ts";
import {
  expect,
  expectAccessible,
  expectNoEnglish,
  minmaxer,
  minmaxerJson,
  pick,
  ROOT,
  test,
  textFile,
} from "./support/index.ts";
import { button } from "./support/locators.ts";
import { strikesOf } from "./support/replay.ts";
import { plant } from "./support/storage.ts";
import { battlefield, expectRepaint, pixels, seek, shownTick } from "./support/wars.ts";

const SAMPLE = join(ROOT, "crates/wars-engine/samples/version-1.mmwars");

/** Slows the working out of a game, so that a test can act in the middle of it on any machine. */
const pauseBetweenSlices = (page: Page, milliseconds: number) =>
  page.workers()[0].evaluate((pause) => {
    const port = MessagePort.prototype as MessagePort & { post?: (message: unknown) => void };
    port.post ??= port.postMessage;
    port.postMessage = function (this: typeof port, message: unknown) {
      if (pause > 0) setTimeout(() => this.post?.(message), pause);
      else this.post?.(message);
    };
  }, milliseconds);

let recorded = 0;

/** Has the command line play a short game, and gives its replay's path. */
function record(...args: string[]) {
  const file = test.info().outputPath(`game-${++recorded}.mmwars`);
  minmaxerJson("wars", "match", ...args, "--replay", file);
  return file;
}

test("a replay ends as on the command line, and looks the same both ways", { tag: "@offline" }, async ({
  page,
  site,
  hasTouch,
}) => {
  const file = record("rush", "grabber", "--seed", "5", "--ticks", "2500");
  const native = minmaxerJson("wars", "replay", file);
  await site.open("wars?first=idle&second=idle");
  await site.goOffline();
  await pick(button(page, "Open replay"), file);
  await expect(page.getByText(native.checksum)).toBeVisible();

  await seek(page, 2500);
  await expect(page.locator(".score")).toHaveText(native.scores.map((score: number) => score.toLocaleString("en")));
  const [first, second] = native.players.map((player: { vehicles: number }) => player.vehicles);
  await expect(battlefield(page)).toHaveAttribute("data-vehicles", String(first + second));

  await seek(page, 1234);
  const backwards = await pixels(page);
  await seek(page, 0);
  await seek(page, 1233);
  await button(page, "One tick on").click();
  await expect(battlefield(page)).toHaveAttribute("data-tick", "1234");
  expect((await pixels(page)) === backwards).toBe(true);

  await seek(page, 0);
  await page.getByRole("radio", { name: "Player 2" }).check();
  await expect(battlefield(page)).toHaveAttribute("data-vehicles", "500");
  await expectRepaint(page, () => button(page, "Zoom in").click());
  await expectRepaint(page, () => page.keyboard.press("d"));
  if (hasTouch) await expectRepaint(page, () => pinch(battlefield(page)));
  else
    await expectRepaint(page, () =>
      battlefield(page)
        .hover()
        .then(() => page.mouse.wheel(0, -300)),
    );
  await page.getByRole("tab", { name: "Layers" }).click();
  await expectRepaint(page, () => page.getByRole("checkbox", { name: "Weather" }).uncheck());
  await expectAccessible(page);

  await button(page, "Play").click();
  await expect.poll(() => shownTick(page)).toBeGreaterThan(30);
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
});

test("a live game is the command line's, and is saved only whole", { tag: "@desktop" }, async ({ page, site }) => {
  const file = record("rush", "bot", "--rules", "round1", "--seed", "2");
  await site.open("wars?first=idle&second=idle");
  await button(page, "New game").click();
  await page.getByRole("dialog").getByLabel("Player 1").selectOption("rush");
  await page.getByRole("dialog").getByLabel("Player 2").selectOption("bot");
  await page.getByLabel("Rules").selectOption("round1");
  await page.getByLabel("Seed").fill("2");
  await expect(battlefield(page)).toBeVisible();
  await pauseBetweenSlices(page, 300);
  await button(page, "Start").click();
  await expect(page).toHaveURL(/first=rush&second=bot&rules=round1&seed=2$/);

  // With the work stopped midway, the clock stays with the map, and Save waits for the rest of the game.
  await page.getByRole("slider", { name: "Tick" }).fill("19000");
  await expect(page.locator(".clock")).toContainText("to 19,000…");
  await button(page, "Cancel").click();
  await expect(button(page, "Go on")).toBeVisible();
  await expect(async () => {
    const tick = await shownTick(page);
    await expect(page.locator(".clock")).toHaveText(`${tick.toLocaleString("en")} / 20,000`, { timeout: 500 });
    await expect(page.getByRole("slider", { name: "Tick" })).toHaveValue(String(tick), { timeout: 500 });
  }).toPass();
  await button(page, "Save").click();
  await expect(button(page, "Saving soon…")).toBeDisabled();
  const [download] = await Promise.all([
    page.waitForEvent("download", { timeout: 150_000 }),
    pauseBetweenSlices(page, 0),
  ]);
  const native = minmaxerJson("wars", "replay", file);
  expect(minmaxerJson("wars", "replay", await download.path())).toEqual(native);
  const [lost, won] = native.scores.map((score: number) => score.toLocaleString("en"));
  await expect(page.locator(".outcome")).toContainText(
    `Player 2 (bot) wins, ${won}–${lost} · checksum ${native.checksum}`,
  );
});

test("the bot's candidate moves in a replay are those of `wars explain`", async ({ page, site }) => {
  const file = record("rush", "bot", "--ticks", "900");
  const { decision, squads } = minmaxerJson("wars", "explain", file, "--side", "2", "--tick", "800");
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), file);
  await expect(page.getByText("/ 900")).toBeVisible();
  await seek(page, 800);
  await expect(page.getByText(`Tick ${decision.tick}, Squad ${decision.squad} `)).toBeVisible();
  const rows = page.getByRole("region", { name: "Candidates" }).locator("tbody tr");
  await expect(rows).toHaveCount(decision.candidates.length);
  const [manoeuvre, leg = "", ...numbers] = await rows.first().getByRole("cell").allTextContents();
  const [best] = decision.candidates;
  expect(manoeuvre).toBe(best.manoeuvre);
  // Player 2's frame is the world's turned by half a circle.
  expect(leg.split(", ").map(Number)).toEqual([expect.closeTo(-best.leg.x, -0.1), expect.closeTo(-best.leg.y, -0.1)]);
  const expected = [best.danger, ...Object.values<number>(best.terms)];
  expect(numbers.map(Number)).toEqual(expected.map((value) => expect.closeTo(value, 1.9)));
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Squads" }).click();
  await expect(page.getByRole("region", { name: "Squads" }).locator("tbody tr")).toHaveCount(squads.length);
});

test("a squad has a label exactly when some of it is in view", { tag: "@desktop" }, () => {
  const slipsOf = (box) => {
    const slips = [];
    const context = {
      measureText: () => ({ width: 94 }),
      setLineDash() {},
      fillText() {},
      fillRect: (left, top) => slips.push([left, top]),
    };
    new Pen(context, PALETTES.light, { size: 1024 }, 400, { x: 0.5, y: 0.5, zoom: 4 }).caption("squad", box, "red");
    return slips;
  };
  expect(slipsOf([50, 60, 30, 30])).toEqual([[50, 46]]);
  expect(slipsOf([390, 60, 30, 30])).toEqual([[300, 46]]);
  expect(slipsOf([-200, -200, 250, 250])).toEqual([[0, 0]]);
  const outside = [
    [-40, 60, 30, 30],
    [401, 60, 30, 30],
    [50, -12, 10, 10],
    [50, 405, 30, 30],
  ];
  expect(outside.flatMap(slipsOf)).toEqual([]);
});

test("a strike is drawn where it is called, then its blast, then nothing", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const file = record("rush", "idle", "--rules", "round1", "--ticks", "2000");
  const [{ tick, x, y }] = strikesOf(file);
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), file);
  await expect(page.getByText(minmaxerJson("wars", "replay", file).checksum)).toBeVisible();
  await page.getByRole("tab", { name: "Layers" }).click();
  for (const layer of await page.getByRole("checkbox").all()) await layer.uncheck();

  /** The share of a ring about the strike's mark that is painted blue, for player 1, and amber, for the blast. */
  const ring = (radius: number) =>
    battlefield(page).evaluate(
      (view, [x, y, radius]) => {
        const canvas = view.lastElementChild as HTMLCanvasElement;
        const scale = canvas.width / 1024;
        const shares = { blue: 0, amber: 0 };
        for (let step = 0; step < 100; step++) {
          const angle = (step * Math.PI) / 50;
          const [left, top] = [(x + radius * Math.cos(angle)) * scale, (y + radius * Math.sin(angle)) * scale];
          const [red, green, blue] = canvas.getContext("2d").getImageData(left, top, 1, 1).data;
          if (blue > 190 && red < 60 && green < 110) shares.blue += 0.01;
          if (red > 240 && green > 150 && blue < 60) shares.amber += 0.01;
        }
        return shares;
      },
      [x, y, radius],
    );
  const RADIUS = 50;
  await seek(page, tick);
  expect((await ring(RADIUS)).blue).toBeLessThan(0.2);
  await seek(page, tick + 15);
  expect((await ring(RADIUS)).blue).toBeGreaterThan(0.3);
  expect((await ring(RADIUS - 4)).amber).toBeLessThan(0.2);
  await seek(page, tick + 35);
  expect((await ring(RADIUS - 4)).amber).toBeGreaterThan(0.6);
  expect((await ring(RADIUS + 4)).amber).toBeLessThan(0.2);
  await seek(page, tick + 95);
  expect((await ring(RADIUS - 4)).amber).toBeLessThan(0.2);
});

test.describe("with no cache between the page and the site", { tag: "@desktop" }, () => {
  test("a link opens the frozen replay with its drawings, from this site only", async ({ page, site }) => {
    await page.route("**/opened/game.mmwars", (route) => route.fulfill({ path: SAMPLE }));
    await page.route("**/opened/game.mmwars.drawings", (route) => route.fulfill({ path: `${SAMPLE}.drawings` }));
    await site.open("wars?replay=opened/game.mmwars&tick=20");
    await expect(page.getByText(minmaxerJson("wars", "replay", SAMPLE).checksum)).toBeVisible();
    expect(await shownTick(page)).toBe(20);
    await page.getByRole("tab", { name: "Layers" }).click();
    await expectRepaint(page, () => page.getByRole("checkbox", { name: "notes" }).uncheck());

    await site.open("wars?replay=opened/<b>none");
    await expect(page.getByRole("alert")).toContainText("opened/<b>none: this site has no such file");
    await site.open("wars?replay=http://127.0.0.1:1/game.mmwars");
    await expect(page.getByRole("alert")).toContainText("only a replay on this site");
    await seek(page, 9000);
  });
});

test("a bad file gets the command line's message, and the game stays", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("wars?first=idle&second=idle");
  const notAReplay = `${SAMPLE}.drawings`;
  await pick(button(page, "Open replay"), textFile("<b>.mmwars", readFileSync(notAReplay, "utf8")));
  await expect(page.getByRole("alert")).toContainText("<b>.mmwars");
  const cause = (await page.getByRole("alert").innerText()).split(": ").at(-1);
  expect(minmaxer("wars", "replay", notAReplay).stderr.replace(/[\s│]+/g, " ")).toContain(cause);

  await pick(button(page, "Open replay"), textFile("a.drawings", "minmaxer-wars-drawings 1\n1 5 plans blob"));
  await expect(page.getByRole("alert")).toContainText(/a\.drawings.*2.*is not `SIDE TICK LAYER FIGURE/);
  await seek(page, 50);
});

test("an opened replay, its drawings and the open tab outlast a reload and Back", async ({ page, site }) => {
  const file = record("rush", "bot", "--scenario", "skirmish", "--ticks", "400");
  const { checksum } = minmaxerJson("wars", "replay", file);
  const drawings = (game: string, layer: string) =>
    textFile("mine.drawings", `minmaxer-wars-drawings ${game}\n1 0 ${layer} circle 500 500 90`);
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), file);
  await expect(page.locator(".outcome")).toContainText(/Skirmish.*Stopped at tick 400: Player \d \(\w+\) leads/);
  await page.getByRole("tab", { name: "Layers" }).click();
  for (const [game, cause] of [
    ["2 0123456789abcdef", "drawn in another game"],
    ["1", "do not say which game"],
  ]) {
    await pick(button(page, "Open replay"), drawings(game, "foreign"));
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await expect(page.getByRole("checkbox", { name: "foreign" })).toHaveCount(0);
  await pick(button(page, "Open replay"), drawings(`2 ${checksum}`, "plans"));
  await expect(page.getByRole("checkbox", { name: "plans" })).toBeVisible();
  await page.getByRole("tab", { name: "Squads" }).click();
  await seek(page, 300);
  await page.goBack();
  await expect(page.getByRole("checkbox", { name: "plans" })).toBeVisible();
  expect(await shownTick(page)).toBe(300);

  await page.reload();
  await expect(page.getByText(checksum)).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "plans" })).toBeVisible();
  await site.open("wars?opened=1");
  await expect(page.getByRole("alert")).toContainText("Open its file again");
});

test("a replay that is kept in version 1 of its record opens", { tag: "@desktop" }, async ({ page, site }) => {
  const [key, record] = JSON.parse(readFileSync(join(ROOT, "web/tests/frozen/wars-opened-v1.json"), "utf8"));
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), SAMPLE);
  await expect(page).toHaveURL(/opened=/);
  record.data.replay.bytes = Uint8Array.from(record.data.replay.bytes);
  await plant(page, { [key]: record });
  await site.open(`wars?opened=${key.split("/").at(-1)}`);
  await page.reload();
  await expect(page.locator(".outcome")).toContainText("Stopped at tick 10: level, 0–0");
});

test("seen by one side, the other's army is only what is in sight", async ({ page, site }) => {
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), record("idle", "idle", "--ticks", "100"));
  await expect(page.getByText("0 / 100", { exact: true })).toBeVisible();
  const army = (name: string) => page.getByRole("region", { name }).getByRole("listitem");
  await expect(army("Player 2")).toHaveText(Array(5).fill(/\D100$/));
  // Both are called "idle", so only this tells the sides apart.
  await expect(page.locator(".standings section")).toContainText(["Player 1", "Player 2"]);
  await expect(page.locator(".graphs polyline")).toHaveCount(4);
  await page.getByRole("radio", { name: "Player 1" }).check();
  await expect(army("Player 2")).toHaveText(Array(5).fill(/\D0$/));
  await expect(army("Player 1")).toHaveText(Array(5).fill(/\D100$/));
  await expect(page.getByRole("region", { name: "Player 2" })).toContainText("only those in sight");
  await expect(page.locator(".graphs polyline")).toHaveCount(3);
});

test("the keys work after a click on any control, and repeat none", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("wars?first=idle&second=idle");
  await pick(button(page, "Open replay"), record("idle", "idle", "--rules", "round1"));
  await expect(page.locator(".outcome")).toContainText("Round 1");
  await expect(page.locator(".outcome")).toContainText("A draw");
  const speed = page.getByRole("combobox", { name: "Speed" });
  for (const use of [
    () => page.getByRole("tab", { name: "Layers" }).click(),
    () => page.getByRole("checkbox", { name: "Weather" }).click(),
    () => page.getByRole("radio", { name: "Player 2" }).click(),
    () => button(page, "Zoom in").click(),
    () => speed.focus().then(() => speed.selectOption("2")),
  ]) {
    await seek(page, 500);
    await use();
    await page.keyboard.press("ArrowRight");
    await expect(battlefield(page)).toHaveAttribute("data-tick", "600");
    await use();
    await page.keyboard.press(" ");
    await expect(button(page, "Pause")).toBeVisible();
    await page.keyboard.press(" ");
    await expect(button(page, "Play")).toBeVisible();
  }
  await expect(page.getByRole("checkbox", { name: "Weather" })).toBeChecked();
  await seek(page, 500);
  await button(page, "One tick on").dblclick();
  await expect(battlefield(page)).toHaveAttribute("data-tick", "502");

  // A key that is held repeats, and must not flip between playing and pausing.
  await page.keyboard.down(" ");
  await page.keyboard.down(" ");
  await page.keyboard.up(" ");
  await expect(button(page, "Pause")).toBeVisible();
});

test("a link to tick 0 waits there, and a new game shows the whole map", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await site.open("wars?first=idle&second=idle&tick=0");
  await expect(battlefield(page)).toHaveAttribute("data-tick");
  await expect(button(page, "Play")).toBeVisible();
  const whole = await pixels(page);
  await expectRepaint(page, () => button(page, "Zoom in").click());
  await page.emulateMedia({ reducedMotion: "reduce" });
  await button(page, "New game").click();
  await button(page, "Start").click();
  await expect.poll(async () => (await pixels(page)) === whole).toBe(true);
});

test("with no game open, drawings are refused, in either language", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("wars?opened=1");
  await expect(page.getByRole("alert")).toContainText("Open its file again");
  await pick(button(page, "Open replay"), `${SAMPLE}.drawings`);
  await expect(page.getByRole("alert")).toContainText("version-1.mmwars.drawings: drawings need their replay");
  await button(page, "Settings").click();
  await page.getByRole("radio", { name: "日本語" }).check();
  await page.keyboard.press("Escape");
  await expectNoEnglish(page, "version-1.mmwars.drawings");
});

test("on a phone on its side, the map and its controls fit the screen", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("wars?first=idle&second=idle");
  for (const [width, height] of [
    [844, 390],
    [667, 320],
    [932, 430],
  ]) {
    await page.setViewportSize({ width, height });
    const controls = [page.getByRole("slider", { name: "Tick" }), page.getByRole("combobox", { name: "Speed" })];
    for (const part of [battlefield(page), button(page, "Play"), ...controls]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
  }
});

test.describe("in Japanese", { tag: "@desktop" }, () => {
  test.use({ locale: "ja-JP" });

  test("every tab, the result and the refusals have no English", async ({ page, site }) => {
    const names = ["bot", "idle", "tornado", "rush", "grabber", "phalanx", "x.mmwars", "x.drawings"];
    await site.open("wars?first=nobody");
    await expect(page.getByRole("alert")).toBeVisible();
    await expectNoEnglish(page);
    await pick(button(page, "リプレイを開く"), record("bot", "rush", "--scenario", "skirmish"));
    await expect(page.locator(".outcome")).toContainText("プレイヤー 1 (bot) の勝ち");
    await page.getByRole("slider").fill("300");
    await expect(page.getByRole("region", { name: "候補手" })).toBeVisible();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expectNoEnglish(page, ...names);
    }
    for (const name of ["x.mmwars", "x.drawings"]) {
      await pick(button(page, "リプレイを開く"), textFile(name, "nothing of the kind"));
      await expect(page.getByRole("alert")).toContainText(name);
      await expectNoEnglish(page, ...names);
    }
    await button(page, "新規対戦").click();
    await expect(page.getByRole("option", { name: /phalanx/ }).first()).toBeAttached();
    await expectNoEnglish(page, ...names);
  });
});

test("a swipe over a graph only scrolls, a tap seeks, and a double click leaves a dialog open", async ({
  page,
  site,
  isMobile,
}) => {
  await site.open("wars?first=idle&second=idle&tick=100");
  await expect(battlefield(page)).toHaveAttribute("data-tick", "100");
  const graph = page.getByRole("img", { name: "Score" });
  if (isMobile) {
    await swipeUp(graph);
    await page.getByRole("button", { name: "One tick on" }).click();
    await expect(battlefield(page)).toHaveAttribute("data-tick", "101");
  }
  await (isMobile ? graph.tap() : graph.click());
  await expect.poll(() => shownTick(page)).toBeGreaterThan(101);
  await button(page, "New game").dblclick({ delay: 30 });
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
});

test("a save that is given up, and a replay that is not opened, are reported", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("wars?first=idle&second=idle");
  await expect(battlefield(page)).toBeVisible();
  await pauseBetweenSlices(page, 300);
  await button(page, "New game").click();
  await page.getByRole("dialog").getByLabel("Player 1").selectOption("bot");
  await button(page, "Start").click();
  await expect(page).toHaveURL(/first=bot/);
  await button(page, "Save").click();
  await expect(button(page, "Saving soon…")).toBeDisabled();
  await pick(button(page, "Open replay"), [record("idle", "idle", "--ticks", "9"), SAMPLE]);
  await expect(page.getByText("The game before was not saved")).toBeVisible();
  await expect(page.getByText("One replay is shown at a time, and this is game-")).toBeVisible();
});

test("an engine that breaks down between requests is reported, and a reload has the game back", {
  tag: "@desktop",
}, async ({ page, site }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args: ConstructorParameters<typeof Worker>) {
        super(...args);
        addEventListener("breakdown", () => this.dispatchEvent(new Event("error")));
      }
    };
  });
  await site.open("wars?first=idle&second=idle");
  await expect(page.locator(".outcome")).toContainText("checksum");
  await seek(page, 500);
  // The page may have one more report on the work to ask for. That must not find the breakdown before the click does.
  await button(page, "One tick on").evaluate((step: HTMLElement) => {
    dispatchEvent(new Event("breakdown"));
    step.click();
  });
  await expect(page.getByRole("alert")).toContainText("The engine stopped");
  await expect(battlefield(page)).toHaveCount(0);
  await page.reload();
  await expect(battlefield(page)).toHaveAttribute("data-tick", "501");
});
