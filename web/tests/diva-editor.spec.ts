import { writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectOnScreen, expectPlan, mean } from "./support/diva.ts";
import { expect, expectAccessible, pick, type Site, saved, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";
import { film } from "./support/video.ts";

async function editRows(page: Page, site: Site, rows: string) {
  await site.open("diva");
  await pick(button(page, "Open chart"), textFile("song_hard.csv", `time,press,hold,chain\n${rows}`));
  await expect(page.locator(".song h2")).toHaveText("song_hard");
  await page.getByRole("tab", { name: "Editor" }).click();
  await button(page, "Edit the open chart").click();
  await expect(button(page, "Save CSV")).toBeEnabled();
}

const savedRows = async (page: Page) => (await saved(button(page, "Save CSV"))).split("chain\n")[1].trim().split("\n");

test("the clock ends with a video that does not state its length", async ({ page, site }) => {
  await site.open("diva?tab=editor");
  await pick(button(page, "Open video"), await film(page, 2, { streamed: true }));
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 64);

  const position = page.getByRole("slider", { name: "Position" });
  await position.fill("100");
  const length = () => page.locator("video").evaluate((video: HTMLVideoElement) => video.duration);
  await expect.poll(length).toBeLessThan(100);
  await expect(position).toHaveAttribute("max", String(await length()));
  await expect(page.locator(".timeline .clock")).toHaveText(/^0:/);
  expect(Number(await position.inputValue())).toBeCloseTo(await length());
});

test("a chart tapped along to a video is snapped, corrected, saved and solved", async ({
  page,
  site,
  isMobile,
}, info) => {
  await site.open("diva?tab=editor");
  await pick(button(page, "Open video"), textFile("notes.mp4", "no video"));
  await expect(page.getByRole("alert")).toContainText("notes.mp4: this browser cannot play it");
  await button(page, "Close").click();
  await pick(button(page, "Open video"), await film(page, 4));
  const position = page.getByRole("slider", { name: "Position" });
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 64);
  const length = await page.locator("video").evaluate((video: HTMLVideoElement) => video.duration);
  await expect(position).toHaveAttribute("max", String(length));

  const videoTime = () => page.locator("video").evaluate((video: HTMLVideoElement) => video.currentTime);
  await page.getByRole("spinbutton", { name: "Song starts in video" }).fill("1.5");
  await expect.poll(videoTime).toBe(1.5);
  await page.getByRole("spinbutton", { name: "Song starts in video" }).fill("0");
  await expect.poll(videoTime).toBe(0);

  // As the button on a headset does.
  await page.locator("video").evaluate((video: HTMLVideoElement) => video.play());
  await button(page, "Pause").click();

  await page.getByRole("checkbox", { name: "Snap taps" }).check();
  await position.fill("1.04");
  await button(page, "○").click({ delay: 600 });
  await position.fill("1.97");
  await page.keyboard.press("w");
  await page.keyboard.press("s");
  await button(page, "Later").click();
  for (const name of ["Press △", "Press ×"]) await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
  await button(page, "Hold ×").click();
  await button(page, "Hold □").click();
  await button(page, "Undo").click();

  await position.fill("3");
  await button(page, "Play").click();
  await expect.poll(videoTime).toBeGreaterThan(3.3);
  await page.keyboard.press("e");
  await page.getByRole("textbox", { name: "Title" }).fill("Tapped");
  await expectAccessible(page);
  if (isMobile) {
    for (const size of [page.viewportSize(), { width: 844, height: 390 }]) {
      await page.setViewportSize(size);
      await page.evaluate(() => scrollTo(0, 0));
      await expectOnScreen(page, "video", ".editor .flush", ".pads", ".transport");
    }
  }

  await page.reload();
  const csv = await saved(button(page, "Save CSV"));
  const [first, second, third = ""] = csv.split("\n").slice(4);
  expect([first?.split(",").slice(0, 3), second?.split(",").slice(0, 2)]).toEqual([
    ["1.00000", "O", "O"],
    ["2.25000", "TX"],
  ]);
  expect(third).toMatch(/^([3-9]|1\d)\.(00|25|50|75)000,R,,$/);
  const chart = info.outputPath("tapped.csv");
  writeFileSync(chart, csv);
  await button(page, "Plan its route").click();
  await expectPlan(page, chart);
});

test("moving or snapping never merges two notes", async ({ page, site }) => {
  await editRows(page, site, "1.02,O\n1.1,X\n1.7,L,,start\n1.74,L,,piece\n3,T\n3.25,S");
  await button(page, "Snap all notes").click();
  await expect(page.getByText("1 note stayed off the grid")).toBeVisible();
  await page.getByRole("checkbox", { name: "Snap taps" }).check();
  await button(page, "Previous note").click();
  await button(page, "Earlier").click();
  await expect(page.getByRole("alert")).toContainText("There is already a note at 0:03.00");
  await page.getByRole("spinbutton", { name: "Time (s)" }).fill("1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("spinbutton", { name: "Time (s)" })).toHaveValue("3.25");
  const rows = ["1.00000,O,,", "1.10000,X,,", "1.75000,L,,start", "1.79000,L,,piece", "3.00000,T,,", "3.25000,S,,"];
  expect(await savedRows(page)).toEqual(rows);
});

test("an end before the last note is refused, and an empty note shows and blocks nothing", async ({ page, site }) => {
  await editRows(page, site, "1,O\n2,X");
  await page.getByRole("spinbutton", { name: "Song ends" }).fill("1.5");
  await expect(page.getByRole("alert")).toContainText("the song ends before its last note");
  await expect(button(page, "Plan its route")).toBeDisabled();
  await page.getByRole("spinbutton", { name: "Song ends" }).fill("");

  await button(page, "Previous note").click();
  await button(page, "Press ×").click();
  await expect(page.getByText("This note has no target")).toBeVisible();
  expect(await savedRows(page)).toEqual(["1.00000,O,,"]);
  await button(page, "Previous note").click();
  const picture = () => page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("1");
  const withEmptyNote = await picture();
  await button(page, "Next note").click();
  await button(page, "Delete note").click();
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("1");
  await expect.poll(async () => (await picture()) === withEmptyNote).toBe(false);
});

test("the keys work after a click on a list or a button, and Space repeats nothing", async ({ page, site }) => {
  await editRows(page, site, "1,O\n2,X\n3,T");
  await button(page, "Previous note").click();
  await button(page, "Delete note").click();
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await page.getByRole("slider", { name: "Position" }).fill("9");
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.focus();
  await speed.selectOption("0.5");
  await page.keyboard.press("a");
  expect(await savedRows(page)).toEqual(["1.00000,O,,", "2.00000,X,,", "9.00000,S,,"]);
});

test("a corrected draft replaces its own library entry, and the heading names the draft", async ({ page, site }) => {
  await editRows(page, site, "1,O\n2,X\n3,T");
  for (const title of ["First try", "Second try"]) {
    await page.getByRole("textbox", { name: "Title" }).fill(title);
    await expect(page.locator(".song h2")).toHaveText(`${title} Draft`);
    await button(page, "Previous note").click();
    await button(page, "Delete note").click();
    await button(page, "Plan its route").click();
    await expect(mean(page)).toBeVisible();
    await page.getByRole("tab", { name: "Editor" }).click();
  }
  await button(page, "Library").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /Second try.*1 note/,
    /song_hard.*3 notes/,
    /Paper/,
  ]);
  await page.getByRole("button", { name: /^Paper Lanterns/ }).click();
  await expect(page.locator(".song h2")).toHaveText("Paper Lanterns Sample");
});

test("a tap that leaves a half-typed field takes the value, and does its own job too", async ({
  page,
  site,
  hasTouch,
}) => {
  test.skip(!hasTouch, "a mouse leaves the field before it clicks");
  await editRows(page, site, "1,L\n2,X\n3,T");
  const time = page.getByRole("spinbutton", { name: "Time (s)" });
  const slides = page.getByRole("spinbutton", { name: "Left slides" });
  await button(page, "Next note").tap();
  await slides.fill("2");
  const { width } = await page.locator("canvas").boundingBox();
  await page.locator("canvas").tap({ position: { x: 0.55 * width, y: 60 } });
  await expect(time).toHaveValue("2");
  await expect(slides).toHaveValue("0");

  await page.getByRole("slider", { name: "Position" }).fill("1.5");
  await time.selectText();
  await page.keyboard.type("2.5");
  await button(page, "○").tap();
  expect(await savedRows(page)).toEqual(["1.00000,LL,,", "1.50000,O,,", "2.50000,X,,", "3.00000,T,,"]);

  await time.selectText();
  await page.keyboard.type("12");
  await button(page, "Plan its route").tap();
  await expect(page.getByRole("slider", { name: "Timing scatter" })).toBeVisible();
  await page.getByRole("tab", { name: "Editor" }).tap();
  expect((await savedRows(page)).at(-1)).toMatch(/^12\.0/);
});

test("undo takes the key that is marked Z, and spares another tab's work", { tag: "@desktop" }, async ({
  page,
  context,
  site,
}) => {
  await editRows(page, site, "1,O");
  await page.keyboard.press("w");
  // A German keyboard has its Z where an American one has Y.
  await page.dispatchEvent("body", "keydown", { key: "z", code: "KeyY", ctrlKey: true });
  expect(await savedRows(page)).toEqual(["1.00000,O,,"]);

  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByRole("textbox", { name: "Title" }).fill("Hours of work");
  await expect(page.locator(".song h2")).toHaveText("Hours of work Draft");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".song h2")).toHaveText("Hours of work Draft");
  await page.keyboard.press("s");
  await button(page, "Undo").click();
  await expect(button(page, "Undo")).toBeDisabled();
  expect(await savedRows(page)).toEqual(["1.00000,O,,"]);
});

test("her route stays on its notes when a correction renumbers them", { tag: "@desktop" }, async ({ page, site }) => {
  await editRows(page, site, "1,O\n2,X\n3,T");
  await button(page, "Plan its route").click();
  for (const _ of [1, 2]) await button(page, "Next note").click();
  await button(page, "Miss").click();
  const review = page.getByRole("region", { name: "Where your route loses points" });
  await expect(review).toContainText("My route: 0:02.00 Miss");
  await page.getByRole("tab", { name: "Editor" }).click();
  await button(page, "□").click();
  const written = await page.evaluateHandle(() => {
    const keys: string[] = [];
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      keys.push(String(key));
      return put.call(this, value, key);
    };
    return keys;
  });
  await button(page, "Plan its route").click();
  await expect(page.locator(".song p")).toContainText("4 notes");
  // A page that closed between these two writes would otherwise leave the new chart with the old numbers.
  const shelves = (await written.jsonValue()).flatMap((key) => key.match(/^diva\/(sheets|charts)/)?.[1] ?? []);
  expect(shelves).toEqual(["sheets", "charts"]);
  await page.getByRole("combobox", { name: "Route on show" }).selectOption("mine");
  await expect(review).toContainText("My route: 0:02.00 Miss");
});
