import { join } from "node:path";
import { editor, floor, heading, restore, stored } from "./support/director.ts";
import { expect, frozen, pick, test, textFile } from "./support/index.ts";
import { button, tab } from "./support/locators.ts";

test("version 1 of the stored config and campaign opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await restore(page, "director-v1.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.locator(".clock")).toHaveText("0:02");
  await expect(page.getByRole("definition").nth(2)).toHaveText("12,345");
  await expect.poll(async () => (await stored(page, "director/campaign/current"))?.data.save).toContain('"progress"');

  await tab(page, "Config").click();
  await pick(button(page, "Open"), textFile("<b>bad.toml", "colour = 3"));
  await expect(page.getByRole("alert")).toContainText("<b>bad.toml");
  await expect(editor(page)).toContainText("base_sum = 12345");
});

test("version 2 of the stored config and campaign opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("director");
  await restore(page, "director-v2.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.getByRole("definition").nth(2)).toHaveText("12,345");
  await tab(page, "Config").click();
  await expect(page.getByRole("alert")).toContainText("adaptive.slope");
});

test("a raid waits behind a dialog, and so does not write over a restore", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  // A person takes a while to answer, and the page is held up meanwhile.
  page.on("dialog", (question) => setTimeout(() => question.accept(), 1100));
  await site.open("director");
  await button(page, "Play").click();
  await expect.poll(() => stored(page, "director/campaign/current")).toBeDefined();
  await restore(page, "director-v2.json");
  await expect(heading(page, "Raid 2 of 40: mansion")).toBeVisible();
});

test("a campaign that cannot be opened leaves no unsaved one in play", { tag: "@desktop" }, async ({ page, site }) => {
  page.on("dialog", (question) => question.accept());
  const backup = frozen("director-v2.json");
  backup.records["director/campaign/current"].data.save = '{"version":99}';
  await site.open("director");
  await expect(floor(page)).toBeVisible();
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), textFile("newer.json", JSON.stringify(backup)));
  await expect(page.locator("main .error-note")).toContainText("version 99");
  await expect(page.locator(".floor")).toHaveCount(0);
  await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen/director-v2.json"));
  await expect(page.getByText("Raid 2 of 40: mansion")).toBeVisible();
  await expect(page.locator("main .error-note")).toHaveCount(0);
});
