// Measures the CodeWars viewer and the director workbench from outside, as built, beside the command line.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectEvaluation } from "../tests/support/director.ts";
import { expect as expectSoon, minmaxerJson, pick, ROOT, test } from "../tests/support/index.ts";
import { button } from "../tests/support/locators.ts";
import { cases, natively, printBeside, quantile, spread, type Time } from "./figures.ts";

const SAMPLE = join(ROOT, "crates/wars-engine/samples/version-1.mmwars");
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 }, isMobile: false, hasTouch: false },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true },
};

const expect = expectSoon.configure({ timeout: 240_000 });
test.use({ reducedMotion: "reduce" });

interface TraceEvent {
  name: string;
  dur?: number;
  tdur?: number;
  args: { data?: { url?: string } };
}

/** The milliseconds of each frame painted and of each task of the engine. */
async function traced(page: Page, work: () => Promise<unknown>): Promise<{ frames: Time[]; engine: Time[] }> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["devtools.timeline"] });
  await work();
  const events: TraceEvent[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const times = (isIt: (event: TraceEvent) => unknown): Time[] =>
    events.filter(isIt).map(({ dur = 0, tdur = 0 }) => ({ clock: dur / 1000, cpu: tdur / 1000 }));
  return {
    frames: times(({ name }) => name === "FireAnimationFrame"),
    engine: times(({ name, args }) => name === "FunctionCall" && args.data?.url?.includes("worker")),
  };
}

function print(what: string, times: Time[]): void {
  const [median, worst] = [0.5, 1].map((share) =>
    quantile(
      times.map(({ cpu }) => cpu),
      share,
    ).toFixed(1),
  );
  console.log(`${what}: ${spread(times.map(({ clock }) => clock))} (processor time: median ${median}, worst ${worst})`);
}

/** Prints the time that the engine works in the browser, beside the command line's. */
async function compare(page: Page, what: string, work: () => Promise<unknown>, args: string[]): Promise<void> {
  const { engine } = await traced(page, work);
  const seconds = (kind: keyof Time): number => engine.reduce((sum, time) => sum + time[kind], 0) / 1000;
  printBeside(what, { clock: seconds("clock"), cpu: seconds("cpu") }, natively([args]));
}

interface Visit {
  seek: number;
  vehicles: number;
}

/** Moves the slider to each tick, and times how long that takes to be on the canvas. */
function visit(page: Page, ticks: number[]): Promise<Visit[]> {
  return page.evaluate(async (ticks) => {
    const view = document.querySelector(".view") as HTMLElement;
    const slider = document.querySelector("[type=range]") as HTMLInputElement;
    const scene = (view.lastElementChild as HTMLCanvasElement).getContext("2d");
    const results = [];
    for (const tick of ticks) {
      const start = performance.now();
      await new Promise<void>((resolve) => {
        // The view notes its tick at the end of each painting, so this runs within that frame.
        const observer = new MutationObserver(() => {
          // Reading a pixel makes the browser do the drawing that it has put off.
          scene?.getImageData(0, 0, 1, 1);
          if (view.dataset.tick === String(tick)) resolve(observer.disconnect());
        });
        observer.observe(view, { attributeFilter: ["data-tick"] });
        slider.value = String(tick);
        slider.dispatchEvent(new Event("input"));
      });
      results.push({ seek: performance.now() - start, vehicles: Number(view.dataset.vehicles) });
    }
    return results;
  }, ticks);
}

/** Moves the view to and fro, so that each frame paints the terrain too. */
function pan(page: Page): Promise<void> {
  return page.evaluate(async () => {
    const view = document.querySelector(".view") as HTMLElement;
    const scenes = view.querySelectorAll("canvas");
    for (let frame = 0; frame < 40; frame++) {
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          for (const scene of scenes) scene.getContext("2d")?.getImageData(0, 0, 1, 1);
          resolve(observer.disconnect());
        });
        observer.observe(view, { attributeFilter: ["data-tick"] });
        const key = "dsaw"[frame % 4];
        document.body.dispatchEvent(
          new KeyboardEvent("keydown", { key, code: `Key${key.toUpperCase()}`, bubbles: true }),
        );
      });
    }
  });
}

/** The baseline for drawing: a filled circle for each vehicle and nothing else, on a canvas of the same size. */
function plainCircles(page: Page, count: number): Promise<void> {
  return page.evaluate(async (count) => {
    const { width } = document.querySelector(".view canvas") as HTMLCanvasElement;
    const canvas = Object.assign(document.createElement("canvas"), { width, height: width });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const paint = (): ImageData => {
      context.clearRect(0, 0, width, width);
      for (let vehicle = 0; vehicle < count; vehicle++) {
        context.beginPath();
        context.arc((vehicle * 7.3) % width, (vehicle * 3.1) % width, width / 512, 0, 2 * Math.PI);
        context.fill();
      }
      return context.getImageData(0, 0, 1, 1);
    };
    for (let frame = 0; frame < 20; frame++) await new Promise((done) => requestAnimationFrame(() => done(paint())));
  }, count);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(screen, () => {
    test.use(options);

    test("a replay: opening, seeking and drawing", async ({ page, site }) => {
      const { checksum, ticks } = minmaxerJson("wars", "replay", SAMPLE);
      await site.open("wars?first=idle&second=idle&rules=round1");
      await expect(page.getByText("checksum")).toBeVisible();
      const open = async (): Promise<void> => {
        await pick(button(page, "Open replay"), SAMPLE);
        await expect(page.getByText(checksum)).toBeVisible();
      };
      await compare(page, `wars, a replay on the ${screen}`, open, ["wars", "replay", SAMPLE]);
      await expect(page.getByRole("progressbar")).toHaveCount(0);

      // The last tick before each keyframe is the dearest to reach.
      const stops = Array.from({ length: Math.floor(ticks / 160) }, (_, index) => 160 * index + 159).reverse();
      const seeks: Visit[] = [];
      const { engine } = await traced(page, async () => seeks.push(...(await visit(page, cases(stops)))));
      console.log(`${screen}, dearest seeks: ${spread(seeks.map(({ seek }) => seek))}`);
      print(`${screen}, the engine's part in them`, engine);

      const vehicles = Math.max(...seeks.map((each) => each.vehicles));
      const fullest = stops[seeks.findIndex((each) => each.vehicles === vehicles)] ?? 0;
      const around = Array.from({ length: 40 }, (_, index) => fullest - 20 + index);
      const draw = async (what: string, work: () => Promise<unknown> = () => visit(page, around)): Promise<void> => {
        await page.evaluate(() => new Promise(requestAnimationFrame));
        print(`${screen}, a frame of ${vehicles} vehicles, ${what}`, (await traced(page, work)).frames);
      };
      await draw("whole map");
      await draw("plain circles", () => plainCircles(page, vehicles));
      for (const _ of [1, 2]) await button(page, "Zoom in").click();
      await draw("zoomed in");
      await draw("zoomed in and panning", () => pan(page));
      await button(page, "Show the whole map").click();
      await page.getByRole("radio", { name: "Player 2" }).first().check();
      await draw("through fog");
    });
  });
}

test("a live game", async ({ page, site }) => {
  const match = ["wars", "match", "bot", "rush", "--seed", "1"];
  const { checksum } = minmaxerJson(...match);
  await site.open("wars?first=idle&second=idle&rules=round1");
  await expect(page.getByText("checksum")).toBeVisible();
  const play = async (): Promise<void> => {
    await site.open("wars?first=bot&second=rush&rules=final&seed=1");
    await expect(page.getByText(checksum)).toBeVisible();
  };
  await compare(page, "wars, bot against rush", play, match);
});

test("an evaluation", async ({ page, site }) => {
  await site.open("director?tab=compare");
  const evaluate = async (): Promise<void> => {
    await button(page, "Evaluate").click();
    await expect(button(page, "Save JSON")).toBeEnabled();
  };
  const command = ["director", "evaluate", "--campaigns", "4", "--threads", "1"];
  await compare(page, "director, 4 campaigns", evaluate, command);
  await expectEvaluation(page, minmaxerJson(...command));
});
