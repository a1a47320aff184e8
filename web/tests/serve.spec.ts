import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { TOOLS } from "../shell/tools.ts";
import { BINARY, SITE } from "./support/native.ts";

test("`minmaxer serve` loads the site twenty times with no stall", { tag: "@desktop" }, async ({ browser }) => {
  const server = spawn(BINARY, ["serve", "--no-open", "--port", "0", "--site", SITE]);
  try {
    const [url] = await once(createInterface(server.stdout), "line");
    for (let load = 0; load < 20; load++) {
      // A new context has no cache and no open connection, as on a first visit.
      const context = await browser.newContext({ serviceWorkers: "block" });
      const page = await context.newPage();
      const engine = context.waitForEvent("requestfinished", (request) => request.url().endsWith(".wasm"));
      await page.goto(`${url}#/${TOOLS[load % TOOLS.length]}`);
      await engine;
      await expect(page.getByRole("main").getByRole("button").first()).toBeVisible();
      await context.close();
    }
  } finally {
    server.kill();
  }
});
