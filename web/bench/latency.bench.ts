import { join } from "node:path";
import { linkTo, referenceQueries, zipOf } from "../tests/support/armor.ts";
import { DATA, expect, hasData, pick, test } from "../tests/support/index.ts";

const SLOWDOWN = 4;

declare global {
  /** In a worker: when each call ended, and the negative of when it began. Their sum is the time that calls took. */
  var spent: number[];
}

test.use({ serviceWorkers: "block" });
test.skip(!hasData, "the real tables are absent");

const quantile = (times: number[], at: number) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * at)]?.toFixed(1);

for (const game of ["mh4u", "mhgu"]) {
  test(`${game}: from a changed query to its top 10 on a slow phone's screen`, async ({ page, site, context }) => {
    await site.open(`armor?game=${game}&skill=Earplugs`);
    await page.getByRole("button", { name: "Change game" }).click();
    await pick(page.getByRole("button", { name: "Open zip" }), zipOf(join(DATA, "armor", game), "tables.zip"));
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByRole("article").first()).toBeVisible();

    // Chromium slows only the page's own thread, so the search's time in its worker is multiplied here.
    const [worker] = page.workers();
    await worker?.evaluate(() => {
      globalThis.spent = [];
      const reply = postMessage;
      addEventListener("message", (event) => spent.push(-event.timeStamp));
      globalThis.postMessage = (message: { id?: string }) => {
        reply(message);
        if (message.id) spent.push(performance.now());
      };
    });
    const devtools = await context.newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });

    const times: number[] = [];
    const searches: number[] = [];
    for (const query of referenceQueries(game)) {
      const shown = await page.evaluate(
        async (hash) => {
          const results = document.querySelector(".results") as Element;
          const answered = new Promise<void>((resolve) => {
            const observer = new MutationObserver(() => results.ariaBusy === "false" && resolve(observer.disconnect()));
            observer.observe(results, { attributeFilter: ["aria-busy"] });
          });
          const start = performance.now();
          location.hash = hash;
          await answered;
          // A message posted from a frame's callback arrives once that frame has been laid out and painted.
          await new Promise(requestAnimationFrame);
          const { port1, port2 } = new MessageChannel();
          port2.postMessage(null);
          await new Promise((painted) => Object.assign(port1, { onmessage: painted }));
          return performance.now() - start;
        },
        `#/${linkTo(game, query)}`,
      );
      const inWorker = (await worker?.evaluate(() => spent.splice(0).reduce((sum, time) => sum + time, 0))) ?? 0;
      times.push(shown + (SLOWDOWN - 1) * inWorker);
      searches.push(SLOWDOWN * inWorker);
      expect(inWorker).toBeGreaterThan(0);
      // As a player would, wait for the charms to hunt for before asking again.
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    }
    console.log(
      `${game}, ${times.length} queries, CPU ÷ ${SLOWDOWN}: median ${quantile(times, 0.5)} ms`,
      `(the search ${quantile(searches, 0.5)} ms), 90th percentile ${quantile(times, 0.9)} ms`,
    );
  });
}
