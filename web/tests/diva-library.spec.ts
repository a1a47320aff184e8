import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { framePerfect, mean, modZip, openSmall, SMALL, score } from "./support/diva.ts";
import { DATA, expect, expectAccessible, hasData, minmaxer, pick, saved, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";

test("a folder's charts get their titles and the command line's scores", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  test.skip(!hasData, "the real charts are absent");
  const folder = join(DATA, "diva/neuro-mm");
  const native = minmaxer("diva", "solve", folder, "--json")
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await site.open("diva");
  await framePerfect(page);
  await pick(button(page, "Open folder"), folder);
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(native.length + 1);
  await expectAccessible(page);
  for (const { file, title, score: points } of native) {
    await page
      .getByRole("dialog")
      .getByRole("button", { name: `· ${file}` })
      .click();
    await expect(page.locator(".song h2")).toHaveText(title);
    await expect(score(page)).toHaveText(points.toLocaleString("en"));
    await button(page, "Library").click();
  }
});

test(
  "a bad chart gets the command line's message, and a dropped one then works",
  { tag: "@desktop" },
  async ({ page, site }, info) => {
    await site.open("diva");
    await framePerfect(page);
    const bad = info.outputPath("bad.csv");
    writeFileSync(bad, "time,press\n1,O\n2,<b>Q</b>\n");
    await pick(button(page, "Open chart"), bad);
    await expect(page.getByRole("alert")).toContainText("bad.csv: line 3");
    const squeezed = (text: string) => text.replace(/[\s│]/g, "");
    expect(squeezed(minmaxer("diva", "solve", bad).stderr)).toContain(
      squeezed(await page.getByRole("alert").innerText()),
    );

    const title = "<img src=x onerror=alert(1)>";
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "small.csv"));
      return transfer;
    }, `# title: ${title}\n${SMALL}`);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await expect(page.locator(".song h2")).toHaveText(title);
    await button(page, "Extreme").click();
    await expect(score(page)).toHaveText("11,360");
    expect(await saved(button(page, "Sheet CSV"))).toContain(',3,0:43.00,○,wrong,,"keep ×○, press any of △□"');

    const [good, svg] = [info.outputPath("small.csv"), info.outputPath("route.svg")];
    writeFileSync(good, `# title: ${title}\n${SMALL}`);
    minmaxer("diva", "solve", good, "--difficulty", "extreme", "--svg", svg);
    const shapes = (text: string) => text.match(/<(path|rect|use)[^>]*>/g);
    expect(shapes(await saved(button(page, "Timeline SVG")))).toEqual(shapes(readFileSync(svg, "utf8")));

    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("table", { name: "Route sheet" })).toBeVisible();
    await expect(page.getByRole("tablist")).toBeHidden();
  },
);

test("deleting all under a search asks, and spares the hidden charts", async ({ page, site }) => {
  await site.open("diva");
  const files = ["red one", "red two", "blue"].map((name) => textFile(`${name}_hard.csv`, SMALL));
  await pick(button(page, "Open chart"), files);
  const listed = page.getByRole("dialog").getByRole("listitem");
  await expect(listed).toHaveCount(4);
  await page.getByRole("searchbox").fill("red");
  page.once("dialog", (question) => question.dismiss());
  await button(page, "Delete these 2").click();
  await expect(listed).toHaveCount(2);
  page.once("dialog", (question) => question.accept());
  await button(page, "Delete these 2").press("Enter");
  await page.getByRole("searchbox").fill("");
  await expect(listed).toHaveText([/blue/, /Paper Lanterns/]);
  await button(page, "Undo").click();
  await expect(listed).toHaveCount(4);
});

test("two tabs each keep their own chart and dials", { tag: "@desktop" }, async ({ page, context, site }) => {
  await site.open("diva");
  await framePerfect(page);
  await openSmall(page, "first");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".song h2")).toHaveText("first_extreme");
  await openSmall(other, "second");
  await other.getByRole("radio", { name: "Casual" }).check();
  await expect(score(other)).toHaveText("5,020");
  for (const _ of ["before a reload", "after it"]) {
    await expect(page.locator(".song h2")).toHaveText("first_extreme");
    await expect(score(page)).toHaveText("11,360");
    await page.reload();
  }
  await page.getByRole("tab", { name: "Practice" }).click();
  await page.goBack();
  await expect(score(page)).toBeVisible();
});

test("a chart keeps what she set for it when it is opened again, or brought back", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const [first, second] = ["time,press\n1,O", SMALL].map((text) => textFile("song.csv", text));
  await site.open("diva?tab=practice");
  await pick(button(page, "Open chart"), [first, second]);
  await page.getByRole("button", { name: /· song.csv \(2\)/ }).click();
  await button(page, "Hard").click();
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.selectOption("0.5");

  await button(page, "Library").click();
  await button(page, "Delete song.csv (2)").click();
  await expect(page.locator(".song h2")).toContainText("Paper Lanterns");
  await button(page, "Undo").click();
  await expect(speed).toHaveValue("0.5");

  await button(page, "Delete song.csv").click();
  await page.getByRole("button", { name: /^Paper Lanterns/ }).click();
  await pick(button(page, "Open chart"), second);
  await expect(page.locator(".song h2")).toHaveText("song");
  await expect(speed).toBeVisible();
  await button(page, "Library").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
});

test("her scatter outlasts another tab's dials, and is in a backup", { tag: "@desktop" }, async ({
  page,
  context,
  site,
}) => {
  await site.open("diva");
  await openSmall(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(mean(other)).toBeVisible();
  await page.getByRole("slider", { name: "Timing scatter" }).fill("12");
  await expect(page.locator("[aria-busy=false]")).toBeVisible();
  await other.getByRole("radio", { name: "Casual" }).check();
  await expect(other.locator("[aria-busy=false]")).toBeVisible();
  await expect(other.locator(".scatter b")).toHaveText("20 ms");
  await other.close();
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(page.getByRole("radio", { name: "Casual" })).toBeChecked();
  await expect(page.locator(".scatter b")).toHaveText("12 ms");

  await button(page, "Settings").click();
  const backup = await saved(page.getByRole("dialog").getByRole("button", { name: "Save a backup" }));
  const fresh = await (await context.browser().newContext({ serviceWorkers: "block" })).newPage();
  await fresh.goto(page.url());
  await openSmall(fresh, "other");
  await button(fresh, "Settings").click();
  await pick(fresh.getByRole("button", { name: /^Restore/ }), textFile("backup.json", backup));
  for (const _ of ["at once", "after a reload"]) {
    await expect(fresh.locator(".scatter b")).toHaveText("12 ms");
    await fresh.reload();
  }
  await fresh.context().close();
});

test("a zip stands in for a folder", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("diva");
  await pick(button(page, "Open chart"), textFile("broken.zip", "no zip"));
  await expect(page.getByRole("alert")).toContainText("broken.zip");
  await button(page, "Close").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await pick(button(page, "Open chart"), modZip());
  await expect(page.locator(".song h2")).toHaveText("Lantern Song");
  await expect(page.getByText("Skipped 1 on Easy or Normal")).toBeVisible();
});

test("what version 2 stored still opens", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("diva");
  await button(page, "Settings").click();
  await pick(page.getByRole("button", { name: /^Restore/ }), join(import.meta.dirname, "frozen/diva-v2.json"));
  await expect(page.getByText(/^Restored/)).toBeVisible();
  await page.reload();
  await expect(page.locator(".song h2")).toHaveText("Four Notes");
  await expect(mean(page)).toHaveText(/^(10,99|11,0[012])\d$/);
  await page.getByRole("tab", { name: "Practice" }).click();
  await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("0.5");
  await expect(page.getByRole("slider", { name: "Position" })).toHaveValue("38.5");
  await page.getByRole("tab", { name: "Editor" }).click();
  expect(await saved(button(page, "Save CSV"))).toContain("40.00000,O,O,");
});

test("a damaged song database is named, and typed text is not left unasked", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("diva");
  await pick(button(page, "Open chart"), [textFile("pv_db.txt", "\0"), textFile("small_extreme.csv", SMALL)]);
  await expect(page.getByRole("alert")).toContainText(/pv_db\.txt.*zero byte/);
  await button(page, "Type it").click();
  await page.getByRole("textbox", { name: "Decisions" }).fill("0:43 wrong");
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  await expect(page.getByRole("textbox", { name: "Decisions" })).toHaveValue("0:43 wrong");

  // Chrome before 119 asks only if the event is given a return value.
  const returned = await page.evaluate(() => {
    const leaving = document.createEvent("BeforeUnloadEvent");
    leaving.initEvent("beforeunload", false, true);
    dispatchEvent(leaving);
    return leaving.returnValue;
  });
  expect(returned).not.toBe("");
});
