import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, expect, test } from "@playwright/test";
import { referenceQueries, zipOf } from "../tests/support/armor.ts";
import { DATA, hasData, minmaxer, ROOT } from "../tests/support/native.ts";
import { type Served, serveFolder } from "../tests/support/server.ts";
import { best, cases, natively, printBeside, type Time } from "./figures.ts";

const ROUNDS = 3;
const BATCH_REPEATS = 5;

let source: Served;
test.skip(!hasData, "the real data is absent");
test.beforeAll(async () => {
  source = await serveFolder(join(ROOT, "web"));
});
test.afterAll(() => source.close());

/** The CPU seconds that the browser's pages have taken so far, with their compiler and garbage collector. */
async function pageSeconds(browser: Browser): Promise<number> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** Takes turns, after a round to warm up, and prints each side's best. `idle` is the binary's cost of starting. */
async function compare(
  name: string,
  browser: Browser,
  run: () => Promise<{ answers: unknown[]; clock: number }>,
  work: string[][],
  idle: string[][],
  answerOf: (line: string) => unknown,
) {
  const [inBrowser, native, starting]: Time[][] = [[], [], []];
  await run();
  for (let round = 0; round < ROUNDS; round++) {
    const before = await pageSeconds(browser);
    const { answers, clock } = await run();
    inBrowser.push({ clock, cpu: (await pageSeconds(browser)) - before });
    const ran = natively(work);
    native.push(ran);
    starting.push(natively(idle));
    expect(answers).toEqual(ran.output.trim().split("\n").map(answerOf));
  }
  const [whole, start] = [best(native), best(starting)];
  printBeside(name, best(inBrowser), { clock: whole.clock - start.clock, cpu: whole.cpu - start.cpu });
}

test("diva's plan of each real chart", async ({ page, browser }) => {
  const rows = readFileSync(join(DATA, "diva/hands.tsv"), "utf8").trim().split("\n").slice(1);
  await page.goto(`${source.url}package.json`);
  for (const [chart = "", difficulty = "", scatter = ""] of cases(rows).map((row) => row.split("\t"))) {
    const csv = minmaxer("diva", "convert", join(DATA, "diva", chart)).stdout;
    const before = await pageSeconds(browser);
    const mean = await page.evaluate(
      async ([url, csv, difficulty, scatter]) => {
        const engine = await import(url);
        await engine.default();
        return engine.plan(csv, { ...engine.usualSettings(difficulty, true), scatter }, () => {}).mean_score;
      },
      [`${source.url}diva/pkg/engine.js`, csv, difficulty, Number(scatter)] as const,
    );
    const seconds = (await pageSeconds(browser)) - before;
    console.log(`${chart} at ${scatter} ms: mean ${mean} in ${seconds.toFixed(2)} s of CPU time`);
  }
});

test("armor, beside the native build", async ({ page, browser }, info) => {
  await page.goto(`${source.url}package.json`);
  for (const game of ["mh4u", "mhgu", "mhw", "mhrise", "mhwilds"]) {
    const folder = join(DATA, "armor", game);
    const queries = cases(referenceQueries(game)).map(({ answer: _answer, ...query }) => query);
    const loaded = await page.evaluateHandle(
      async ([url, zip, requests]) => {
        const engine = await import(`${url}engine.js`);
        await engine.default();
        const heap = new engine.Heap();
        heap.addZip(
          "",
          Uint8Array.from(atob(zip), (byte) => byte.charCodeAt(0)),
        );
        const family = await import(`${url}${heap.hasLevels() ? "levels" : "points"}.js`);
        await family.default();
        const armory = (family.LevelsBinding ?? family.PointsBinding).load(heap.files());
        return { armory, requests: JSON.parse(requests) as object[] };
      },
      [
        `${source.url}armor/pkg/`,
        zipOf(folder, "").buffer.toString("base64"),
        JSON.stringify(Array(BATCH_REPEATS).fill(queries).flat()),
      ] as const,
    );
    const run = () =>
      loaded.evaluate(({ armory, requests }) => {
        const start = performance.now();
        const answers = requests.map(
          (request) =>
            JSON.parse(armory.search(request, { explain: true, materials: true }, () => {})).answer.max_defence,
        );
        return { answers, clock: (performance.now() - start) / 1000 };
      });

    const batch = (name: string, lines: object[]) => {
      writeFileSync(info.outputPath(name), lines.map((line) => JSON.stringify(line)).join("\n"));
      return [
        [
          "armor",
          "search",
          "--data",
          folder,
          "--batch",
          info.outputPath(name),
          ..."--explain --materials --threads 1 --json".split(" "),
        ],
      ];
    };
    const [work, idle] = [batch("all", Array(BATCH_REPEATS).fill(queries).flat()), batch("one", queries.slice(0, 1))];
    await compare(
      `armor, ${game}, ${queries.length} queries × ${BATCH_REPEATS}`,
      browser,
      run,
      work,
      idle,
      (line) => JSON.parse(line).max_defence,
    );
  }
});
