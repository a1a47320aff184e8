import { expect, frozen, pick, test } from "./support/index.ts";
import { button, tab } from "./support/locators.ts";
import { film } from "./support/video.ts";
import { expectRepaint, expectTick, seek, shownTick } from "./support/wars.ts";

const IDLE = "wars?first=idle&second=idle";

test("the viewer shows the same picture after a reload, but only of the same game", async ({ page, site }) => {
  await site.open(`${IDLE}&tab=layers`);
  await page.getByRole("slider", { name: "Tick" }).fill("300");
  await page.getByRole("checkbox", { name: "Weather" }).uncheck();
  await page.getByRole("radio", { name: "Player 2" }).check();
  await page.getByLabel("Speed").selectOption("2");
  await button(page, "Zoom in").click();
  await expectTick(page, 300);

  await page.reload();
  await expectTick(page, 300);
  await expect(page.getByRole("checkbox", { name: "Weather" })).not.toBeChecked();
  await expect(page.getByRole("radio", { name: "Player 2" })).toBeChecked();
  await expect(page.getByLabel("Speed")).toHaveValue("2");
  await expectRepaint(page, () => page.keyboard.press("0"));

  await site.open(`${IDLE}&seed=2&tick=10`);
  await expectTick(page, 10);
  await expect(page.getByRole("radio", { name: "Player 2" })).not.toBeChecked();
  // A link to a tick always opens at that tick.
  await seek(page, 200);
  await page.reload();
  await expectTick(page, 10);
});

test("a game that was playing plays on after a visit to another tool", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open(IDLE);
  await page.getByLabel("Speed").selectOption("0.25");
  await page.getByRole("slider", { name: "Tick" }).fill("2000");
  await button(page, "Play").click();
  await site.open("director");
  await expect(tab(page, "Compare")).toBeVisible();
  await page.goBack();
  await expect(button(page, "Pause")).toBeVisible();
  await expect.poll(() => shownTick(page)).toBeGreaterThan(2000);
});

test("the editor stays where it was left, and its video joins it there", async ({ page, site }) => {
  const position = page.getByRole("slider", { name: "Position" });
  const videoTime = () => page.locator("video").evaluate((video: HTMLVideoElement) => video.currentTime);
  await site.open("diva?tab=editor");
  const video = await film(page, 3);
  await pick(button(page, "Open video"), video);
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 64);
  await position.fill("1.5");
  await page.getByLabel("Speed").selectOption("0.5");

  await tab(page, "Route").click();
  await tab(page, "Editor").click();
  await expect.poll(videoTime).toBe(1.5);

  await page.reload();
  await expect(position).toHaveValue("1.5");
  await expect(page.getByLabel("Speed")).toHaveValue("0.5");
  await pick(button(page, "Open video"), video);
  await expect.poll(videoTime).toBe(1.5);

  await pick(button(page, "Open video"), video);
  await expect(position).toHaveValue("0");

  // A position past the end of the video comes back to that end.
  await page.reload();
  await position.fill("100");
  await pick(button(page, "Open video"), video);
  await expect(page.locator(".timeline .clock")).toHaveText(/^0:0/);

  await position.fill("1");
  await button(page, "New").click();
  await expect(position).toHaveValue("0");
});

test("Compare keeps its settings through a reload", async ({ page, site }) => {
  await site.open("director?tab=compare");
  await page.getByRole("radio", { name: "Survival" }).check();
  await page.getByLabel("Campaigns").fill("12");
  await page.getByLabel("Seed").fill("3");
  await page.reload();
  await expect(page.getByRole("radio", { name: "Survival" })).toBeChecked();
  await expect(page.getByLabel("Campaigns")).toHaveValue("12");
  await expect(page.getByLabel("Seed")).toHaveValue("3");
});

test("version 1 of what a tab keeps opens, and damage is passed over", { tag: "@desktop" }, async ({ page, site }) => {
  const items = frozen("session-v1.json");
  await site.open();
  await page.evaluate((items) => void Object.assign(sessionStorage, items), items);
  await site.open("diva?tab=editor");
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("12.5");
  await site.open(`${IDLE}&tab=layers`);
  await expectTick(page, 120);
  await expect(page.getByRole("checkbox", { name: "Weather" })).not.toBeChecked();
  await site.open("director?tab=compare");
  await expect(page.getByLabel("Campaigns")).toHaveValue("7");
  await expect(page.getByRole("radio", { name: "Survival" })).toBeChecked();

  for (const damaged of ["{", '{"campaigns":1e9}']) {
    await page.evaluate((text) => sessionStorage.setItem("minmaxer/1/director-compare", text), damaged);
    await page.reload();
    await expect(page.getByLabel("Campaigns")).toHaveValue("4");
  }
});
