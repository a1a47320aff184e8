import { join } from "node:path";
import type { BrowserContext } from "@playwright/test";
import { sum } from "d3-array";
import { linkTo, referenceQueries, zipOf } from "../tests/support/armor.ts";
import { DATA, expect, hasData, pick, test } from "../tests/support/index.ts";
import { cases, quantile, spread } from "./figures.ts";
import { markupOf, prepareChanges, replicaOf } from "./replica.ts";

const SLOWDOWN = 4;
const PATIENCE_MS = 10_000;
const SETTLING_MS = 500;

declare global {
  /** In a worker: when each call ended, and the negative of when it began. Their sum is the time that calls took. */
  var spent: number[];
}

test.skip(!hasData, "the real tables are absent");

/** In the page: follows a link, and gives the milliseconds until its answer is on the screen. */
async function show(hash: string): Promise<number> {
  // Only the app itself searches.
  const results = document.scripts.length > 0 && document.querySelector(".results");
  const answered = new Promise<unknown>((resolve) => {
    if (!results) return addEventListener("hashchange", resolve, { once: true });
    const observer = new MutationObserver(() => results.ariaBusy === "false" && resolve(observer.disconnect()));
    observer.observe(results, { attributeFilter: ["aria-busy"] });
  });
  const start = performance.now();
  location.hash = hash;
  await answered;
  // An urgent task posted from a frame's callback is the first to run once that frame has been laid out and painted.
  await new Promise(requestAnimationFrame);
  return scheduler.postTask(() => performance.now() - start, { priority: "user-blocking" });
}

/** In the worker. Chromium slows only the page's own thread, so the search's time has to be multiplied by hand. */
function timeCalls() {
  globalThis.spent = [];
  const reply = postMessage;
  addEventListener("message", (event) => spent.push(-event.timeStamp));
  globalThis.postMessage = (message: { id?: string }) => {
    reply(message);
    if (message.id) spent.push(performance.now());
  };
}

/** The times of a page with no app for the same links: an empty page, or a replica that turns into each markup. */
async function baseline(
  context: BrowserContext,
  links: string[],
  replica = "",
  markups: string[] = [],
): Promise<number[]> {
  const page = await context.newPage();
  if (replica) await page.setContent(replica);
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const samples = [];
  for (const [place, link] of links.entries()) {
    const markup = markups[place];
    if (markup) await page.evaluate(prepareChanges, markup);
    samples.push(await page.evaluate(show, link));
  }
  await page.close();
  return samples;
}

for (const game of ["mh4u", "mhgu", "mhw", "mhrise", "mhwilds"]) {
  test(`${game}: from a changed query to its top 10 on a slow phone's screen`, async ({ page, site, context }) => {
    const byDefence = referenceQueries(game).filter(({ sort }) => sort !== "damage");
    const links = cases(byDefence).map((query) => `#/${linkTo(game, { ...query, sort: "defence" })}`);
    const empty = await baseline(context, links);
    await site.open(`armor?game=${game}&skill=Earplugs`);
    await page.getByRole("button", { name: "Change game" }).click();
    await pick(page.getByRole("button", { name: "Open zip" }), zipOf(join(DATA, "armor", game), "tables.zip"));
    await expect(page.locator("dialog")).toBeHidden();
    await expect(page.locator("article").first()).toBeVisible();
    const [worker] = page.workers();
    await worker?.evaluate(timeCalls);

    const devtools = await context.newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const threadMs = async () => {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    };
    const markups: string[] = [];
    const measure = async (rate: number) => {
      await devtools.send("Emulation.setCPUThrottlingRate", { rate });
      const samples = [];
      for (const link of links) {
        const before = await threadMs();
        const shown = await page.evaluate(show, link);
        const thread = (await threadMs()) - before;
        const moments = (await worker?.evaluate(() => spent.splice(0))) ?? [];
        const inWorker = sum(moments);
        // The quickest searches end within one tick of the browser's clock, so a time of 0 is possible.
        expect(moments, "a search began").not.toHaveLength(0);
        expect(inWorker, "every call ended").toBeGreaterThanOrEqual(0);
        samples.push({ shown, thread, inWorker });
        if (rate === 1) markups.push(await markupOf(page));
        // As a player would, wait a while for the charms to hunt for, and then give up on them.
        const isIdle = () => !document.querySelector("[aria-busy=true]");
        await page.waitForFunction(isIdle, undefined, { timeout: PATIENCE_MS }).catch(async () => {
          // The work may end, and take its button with it, at any moment.
          const cancel = page.getByRole("button", { name: "Cancel" });
          await cancel.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
          await page.waitForTimeout(SETTLING_MS);
        });
      }
      return samples;
    };

    const plain = await measure(1);
    console.log(`${game}, at full speed: ${spread(plain.map(({ shown }) => shown))}`);
    console.log(`${game}, the page's processor time in that: ${spread(plain.map(({ thread }) => thread))}`);
    console.log(`${game}, the search's time in that: ${spread(plain.map(({ inWorker }) => inWorker))}`);
    const measureSlowed = async () =>
      (await measure(SLOWDOWN)).map(({ shown, inWorker }) => shown + (SLOWDOWN - 1) * inWorker);
    const report = (name: string, times: number[]) => {
      const ratio = (quantile(times, 0.5) / quantile(empty, 0.5)).toFixed(1);
      console.log(`${game}, ${name}, slowed ${SLOWDOWN} times: ${spread(times)}`);
      console.log(`${game}, the ratio of its median to the empty page's: ${ratio}`);
    };
    console.log(`${game}, an empty page, slowed ${SLOWDOWN} times: ${spread(empty)}`);
    report("query to top 10", await measureSlowed());

    const replica = await replicaOf(page);
    await page.locator("main").evaluate((main) => main.style.setProperty("display", "none"));
    report("the app with nothing drawn", await measureSlowed());
    await page.close();
    // Like the app, the replica is timed when it meets the links for the second time.
    const twice = await baseline(context, [...links, ...links], replica, [...markups, ...markups]);
    report("a replica with no app and no search", twice.slice(links.length));
  });
}
