import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { LEVELS_SAMPLE } from "../armor/words.ts";
import { TOOLS } from "../shell/tools.ts";
import { expect, ROOT, test } from "./support/index.ts";
import { SITE } from "./support/native.ts";

test.describe("what the site ships", { tag: "@desktop" }, () => {
  test("the licences of all that is bundled are linked, and there offline", { tag: "@offline" }, async ({
    page,
    site,
  }) => {
    await site.open();
    await site.goOffline();
    await page.getByRole("link", { name: "Licences" }).click();
    await page.waitForURL(/licences\.txt$/, { waitUntil: "load" });
    const notices = (await page.locator("body").innerText()).split(/^==== /m);

    const { dependencies } = JSON.parse(readFileSync(join(ROOT, "web/package.json"), "utf8"));
    const workbox = readFileSync(join(SITE, "sw.js"), "utf8").match(/workbox:\w+/g) ?? [];
    expect(workbox).not.toEqual([]);
    const scripts = [...Object.keys(dependencies), ...workbox.map((mark) => mark.replace(":", "-"))];
    for (const name of [...scripts, "@preact/signals-core", "minmaxer", "wasm-bindgen", "serde"]) {
      expect(
        notices.find((notice) => notice.startsWith(`${name} v`)),
        name,
      ).toMatch(/copyright/i);
    }
  });

  test.describe("with no cache that fetches ahead", () => {
    const pages = [
      ...TOOLS.filter((tool) => tool !== "armor").map((tool) => [tool, tool, "engine"]),
      ["armor", "armor", "engine", "points"],
      ["armor", `armor?game=${LEVELS_SAMPLE}&attack=200`, "engine", "levels"],
    ];
    for (const [tool, address, ...modules] of pages) {
      test(`${address} loads only its own engine, and under 1.2 MB of gzipped code`, async ({
        page,
        site,
        context,
      }) => {
        const code = new Map<string, Buffer>();
        context.on("request", (request) => {
          const path = request.url().slice(site.url.length);
          if (/\.(wasm|js|css)$/.test(path)) code.set(path, readFileSync(join(SITE, path)));
        });
        await site.open(address);
        await expect(page.locator("main").locator("canvas, article").first()).toBeVisible();
        const built = modules.map((name) => readFileSync(join(ROOT, "web", tool, `pkg/${name}_bg.wasm`)));
        const engines = () => [...code].filter(([path]) => path.endsWith(".wasm"));
        const names = () => engines().map(([, bytes]) => modules[built.findIndex((own) => own.equals(bytes))]);
        await expect.poll(names).toEqual(modules);
        const gzipped = [...code.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
        console.log(`${address}: ${Math.round(gzipped / 1000)} KB gzipped`);
        expect(gzipped).toBeLessThan(1_200_000);
      });
    }
  });
});
