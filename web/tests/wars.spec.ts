import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { pinch } from "./support/gestures.ts";
import { expect, expectAccessible, minmaxer, minmaxerJson, pick, ROOT, test, textFile } from "./support/index.ts";
import { strikesOf } from "./support/replay.ts";

const SAMPLE = join(ROOT, "crates/wars-engine/samples/version-1.mmwars");

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const battlefield = (page: Page) => page.getByRole("img", { name: "The battlefield" });
const shownTick = async (page: Page) => Number(await battlefield(page).getAttribute("data-tick"));
const pixels = (page: Page) =>
  battlefield(page).evaluate((view) => [...view.querySelectorAll("canvas")].map((each) => each.toDataURL()).join());

async function seek(page: Page, tick: number) {
  await page.getByRole("slider", { name: "Tick" }).fill(String(tick));
  await expect(battlefield(page)).toHaveAttribute("data-tick", String(tick));
}

async function expectRepaint(page: Page, change: () => Promise<unknown>) {
  const before = await pixels(page);
  await change();
  await expect.poll(async () => (await pixels(page)) === before).toBe(false);
}

/** Has the command line play a short game, and gives its replay's path. */
function record(...args: string[]) {
  const file = test.info().outputPath("game.mmwars");
  minmaxerJson("wars", "match", ...args, "--replay", file);
  return file;
}

test("a replay ends as on the command line, and looks the same both ways", async ({ page, site, hasTouch }) => {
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

test("a live game is the command line's, and saves as its replay", { tag: "@desktop" }, async ({ page, site }) => {
  const file = record("rush", "bot", "--rules", "round1", "--seed", "2");
  await site.open("wars?first=idle&second=idle");
  await button(page, "New game").click();
  await page.getByRole("dialog").getByLabel("Player 1").selectOption("rush");
  await page.getByRole("dialog").getByLabel("Player 2").selectOption("bot");
  await page.getByLabel("Rules").selectOption("round1");
  await page.getByLabel("Seed").fill("2");
  await button(page, "Start").click();
  await expect(page).toHaveURL(/first=rush&second=bot&rules=round1&seed=2$/);
  await expect(page.getByText(minmaxerJson("wars", "replay", file).checksum)).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  expect(minmaxerJson("wars", "replay", await download.path())).toEqual(minmaxerJson("wars", "replay", file));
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
  test.use({ serviceWorkers: "block" });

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
