import { expect, expectAccessible, pick, test, textFile } from "./support/index.ts";

test("the start page lists the tools in both languages, and opens offline", async ({ page, site }) => {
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
