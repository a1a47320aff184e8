import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, pick, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";
import { SITE } from "./support/native.ts";
import { serveFolder } from "./support/server.ts";

test("the start page lists the tools in both languages, and opens offline", { tag: "@offline" }, async ({
  page,
  site,
}) => {
  await site.open();
  await expect(page.getByRole("main").getByRole("heading", { level: 2 })).toHaveText([
    "Route planner",
    "Armor search",
    "CodeWars viewer",
    "Director workbench",
  ]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Settings" }).click();
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "日本語" }).check();

  await site.goOffline();
  await expect(page.getByRole("heading", { name: "装備検索" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a file that is no backup is refused by name", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open();
  await page.getByRole("button", { name: "Settings" }).click();
  await pick(page.getByRole("button", { name: "Restore a backup" }), textFile("<b>notes.json", "{}"));
  await expect(page.getByRole("alert")).toContainText("<b>notes.json: this is not a minmaxer backup");
});

test("a dialog opens when it is asked for in the frame in which another was closed", async ({ page, site }) => {
  await site.open("diva");
  await button(page, "Tapping test").click();
  for (const next of ["From a result", "From a result", "Tapping test"]) {
    await button(page, next).evaluate(async (opener: HTMLElement) => {
      // Escape and a phone's Back gesture close a dialog in this way. Its `close` event waits for the next frame.
      await new Promise(requestAnimationFrame);
      document.querySelector("dialog").close();
      await scheduler.postTask(() => opener.click(), { priority: "user-blocking" });
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    });
    await expect(page.getByRole("dialog", { name: next })).toBeVisible();
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await expect(button(page, "Tapping test")).toBeFocused();
});

test("an error goes away with the player's next step", async ({ page, site }) => {
  await site.open();
  await page.getByRole("button", { name: "Settings" }).click();
  await pick(page.getByRole("button", { name: "Restore a backup" }), textFile("notes.json", "{}"));
  const error = page.getByRole("alert").filter({ hasText: "notes.json" });
  await expect(error).toBeVisible();
  await page.getByRole("radio", { name: "Dark" }).check();
  await expect(error).toHaveCount(0);
});

test(
  "reloading after an update leaves the other tabs as they are",
  { tag: ["@desktop", "@offline"] },
  async ({ context }, info) => {
    const folder = info.outputPath("site");
    cpSync(SITE, folder, { recursive: true });
    const server = await serveFolder(folder);
    const [asking, other] = [await context.newPage(), await context.newPage()];
    await asking.goto(server.url);
    await expect.poll(() => asking.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    for (const page of [asking, other]) {
      await page.goto("about:blank");
      await page.goto(server.url);
      await page.evaluate(() => {
        document.body.dataset.mark = "first load";
        navigator.serviceWorker.addEventListener("controllerchange", () =>
          document.body.setAttribute("data-updated", ""),
        );
      });
    }

    appendFileSync(join(folder, "sw.js"), "\n// The next version.\n");
    await asking.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await asking.getByRole("button", { name: "Reload" }).click();
    await expect(asking.locator("body")).not.toHaveAttribute("data-mark");
    await expect(other.locator("body")).toHaveAttribute("data-updated");
    await expect(other.getByRole("button", { name: "Reload" })).toBeVisible();
    await expect(other.locator("body")).toHaveAttribute("data-mark", "first load");
    await server.close();
  },
);
