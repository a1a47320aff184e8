import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../shell/tools.ts";
import { expect, ROOT, test } from "./support/index.ts";
import { SITE } from "./support/native.ts";
import { gzippedSize } from "./support/size.ts";

test.describe("what the site ships", { tag: "@desktop" }, () => {
  test("all the code is under 2 MB gzipped", () => {
    expect(gzippedSize(".wasm", ".js", ".css", ".html")).toBeLessThan(2_000_000);
  });

  test("the licences of all that is bundled are linked, and there offline", async ({ page, site }) => {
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
    test.use({ serviceWorkers: "block" });

    for (const tool of TOOLS) {
      test(`${tool} loads only its own engine`, async ({ page, site, context }) => {
        const engines = new Set<string>();
        context.on("request", (request) => request.url().endsWith(".wasm") && engines.add(request.url()));
        await site.open(tool);
        await expect(page.locator("main").locator("canvas, article").first()).toBeVisible();
        const own = readFileSync(join(ROOT, "web", tool, "pkg/engine_bg.wasm"));
        expect([...engines].map((url) => readFileSync(join(SITE, url.slice(site.url.length))).equals(own))).toEqual([
          true,
        ]);
      });
    }
  });
});
