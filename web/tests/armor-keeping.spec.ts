// What a player made stays hers, and what is on the screen is what counts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { linkTo, openTab, paste, SAMPLES, typeName, typeSkill, zipOf } from "./support/armor.ts";
import { DATA, expect, expectNoEnglish, hasData, pick, saved, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";

const TOO_MANY = { skills: ["Might (L)", "Keen Edge", "Sure Step +1", "Vital Strike"], weapon_slots: 2 };
const hunts = (page: Page) => page.getByRole("region", { name: "Charms to hunt for" }).locator(".offers button");
const nothingFits = (page: Page) => page.getByRole("heading", { name: "No set has all of these" });

async function openZip(page: Page, name: string) {
  await page.getByRole("button", { name: "Change game" }).click();
  await pick(button(page, "Open zip"), zipOf(join(SAMPLES, "game"), name));
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function restore(page: Page, backup: string) {
  await button(page, "Settings").click();
  await pick(button(page, "Restore a backup"), textFile("backup.json", backup));
  await expect(page.getByText("Restored")).toBeVisible();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).first().click();
}

test("a backup merges charms, and brings her tables, her filters and her game", { tag: "@desktop" }, async ({
  page,
  site,
  browser,
}) => {
  await site.open("armor");
  await openZip(page, "mine.zip");
  await page.getByText("Progress and filters").click();
  await page.getByLabel("Gender").selectOption("female");
  await openTab(page, "Charms");
  await paste(page, "1,Might,3\n1,Might,3\n2,Edge,4");
  await expect(page.getByRole("tab", { name: "Charms (3)" })).toBeVisible();
  await button(page, "Settings").click();
  const backup = await saved(page.getByRole("dialog").getByRole("button", { name: "Save a backup" }));
  await page.keyboard.press("Escape");
  await paste(page, "3,Aim,1");
  await expect(page.getByRole("tab", { name: "Charms (4)" })).toBeVisible();
  await restore(page, backup);
  await expect(page.getByRole("tab", { name: "Charms (4)" })).toBeVisible();

  page.once("dialog", (question) => question.accept());
  await openZip(page, "mine (1).zip");
  await expect(page.getByRole("button", { name: "mine (1) Change game" })).toBeVisible();
  await expect(page.getByRole("tab", { name: "Charms (4)" })).toBeVisible();

  const newPhone = await browser.newPage({ serviceWorkers: "block" });
  await newPhone.goto(`${site.url}#/armor`);
  await expect(newPhone.getByRole("article").first()).toBeVisible();
  await restore(newPhone, backup);
  await expect(newPhone.getByRole("button", { name: "mine Change game" })).toBeVisible();
  await expect(newPhone.getByRole("tab", { name: "Charms (3)" })).toBeVisible();
  await expect(newPhone.getByText("Progress and filters")).toContainText("Female");
  await newPhone.close();
});

test("records of version 2 open, and come out of a backup as they went in", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const backup = readFileSync(join(import.meta.dirname, "frozen/armor-records-v2.json"), "utf8");
  await site.open("armor?game=sample&tab=saved");
  await restore(page, backup);
  await expect(page.getByRole("article")).toContainText("Might +6");
  await site.open("armor?game=sample-levels&tab=gear");
  await expect(page.getByRole("tab", { name: "Charms (1)" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Decorations" }).getByRole("listitem")).toContainText("4");
  await button(page, "Settings").click();
  expect(JSON.parse(await saved(page.getByRole("dialog").getByRole("button", { name: "Save a backup" })))).toEqual(
    JSON.parse(backup),
  );
});

test("a friend's link leaves her ranks, gender and exclusions as they were", async ({ page, site }) => {
  await site.open("armor?game=sample&skill=Lure");
  const filters = page.getByText("Progress and filters");
  await filters.click();
  await page.getByLabel("Hub rank").selectOption("5");
  await typeName(page, "Exclude a piece", "Might Gem 1");
  await expect(button(page, "Stop excluding Might Gem 1")).toBeVisible();

  await site.open("armor?game=sample&skill=Keen Edge&gender=female&exclude=Edge Gem 1&charm=1|Edge|5");
  await expect(page.getByText("other ranks or filters than yours")).toBeVisible();
  await typeSkill(page, "Might (S)");
  await page.getByLabel("Village rank").selectOption("2");
  await page.evaluate(() => history.replaceState(null, "", "#/armor"));
  await page.reload();
  await expect(page).toHaveURL(/Might\+%28S/);
  await expect(filters).toContainText("Hub rank 5");
  await expect(filters).not.toContainText(/Female|Village rank 2/);
  await expect(page.getByRole("button", { name: "Stop excluding" })).toHaveText(["Might Gem 1"]);
  await expect(page.locator(".borrowed")).toHaveCount(0);

  await site.open("armor?game=sample&skill=Keen Edge&gender=female");
  await button(page, "Use my filters").click();
  await expect(filters).toContainText("Hub rank 5");
  await expect(button(page, "Remove Keen Edge")).toBeVisible();
});

test("a hunted charm is in sight, lasts one search, and is saved with its set", async ({ page, site }) => {
  await site.open(linkTo("sample", TOO_MANY));
  await hunts(page).last().click();
  const card = page.getByRole("article").first();
  await expect(card).toBeVisible();
  const best = await card.locator(".gear b").allTextContents();
  await page.getByRole("article").last().scrollIntoViewIfNeeded();
  await expect(page.getByText("in place of yours")).toBeInViewport();
  await card.getByRole("button", { name: "Save this set" }).click();

  await button(page, "Remove Vital Strike").click();
  await expect(page.getByText("with no charm")).toBeVisible();
  await expect(page.getByText("in place of yours")).toBeHidden();
  await typeSkill(page, "Vital Strike");
  await expect(nothingFits(page)).toBeVisible();
  await openTab(page, "Saved");
  await button(page, "Open its search").click();
  await expect(page.locator(".results").getByRole("article").first().locator(".gear b")).toHaveText(best);
});

test("a search where nothing fits is shared with the charms behind its advice", { tag: "@desktop" }, async ({
  page,
  site,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open(linkTo("sample", { ...TOO_MANY, weapon_slots: 0 }));
  const advice = (page: Page) => page.getByRole("region", { name: "One change" }).locator(".offers button");
  const wholeAdvice = async () => {
    await expect(page.getByRole("region", { name: "One change" })).toHaveAttribute("aria-busy", "false");
    return advice(page).allTextContents();
  };
  const without = await wholeAdvice();
  await openTab(page, "Charms");
  await paste(page, "1,Footwork,3");
  await openTab(page, "Search");
  await expect(page.getByText("with 1 charm")).toBeVisible();
  const hers = await wholeAdvice();
  expect(hers).not.toEqual(without);
  await button(page, "Share this search").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const friend = await browser.newPage({ serviceWorkers: "block" });
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(advice(friend)).toHaveText(hers);
  await friend.close();
});

test("a double tap adds one charm, and one to mend blocks no export", async ({ page, site, isMobile }) => {
  await site.open("armor?game=sample&tab=charms");
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await page.getByRole("spinbutton", { name: "Points 1" }).fill("3");
  await page.getByRole("combobox", { name: "Skill 1" }).fill("Mihgt");
  const add = button(page, "Add");
  if (isMobile) for (const _ of [1, 2]) await add.tap();
  else await add.dblclick();
  await paste(page, "1,Edge,4,Edge,2");
  await expect(page.getByRole("listitem")).toHaveText([/#2.*is given twice/, /#1.*unknown tree "Mihgt"/]);
  expect(await saved(button(page, "Export text"))).toMatch(/2,Mihgt,3,,\n1,Edge,4,Edge ?,2/);
  expect(JSON.parse(await saved(button(page, "Export JSON"))).charms).toHaveLength(2);
});

test.describe("in Japanese", () => {
  test.use({ locale: "ja" });

  test("no screen has English left over", { tag: "@desktop" }, async ({ page, site }) => {
    const check = async () => {
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      await expectNoEnglish(page, "Athena", "zip", "MHWilds", "MHRise");
    };
    const opens = async (...drawers: string[]) => {
      for (const drawer of drawers) await page.getByText(drawer).first().click();
      await check();
    };
    await site.open("armor?game=sample&skill=Might (L)&skill=Deep Quiver&attack=200&hub=8");
    await opens("武器と期待値", "進行度と絞り込み", "詳細");
    await site.open(`${linkTo("sample", { ...TOO_MANY, class: "blademaster", pin: { body: "Mosshorn Vest" } })}`);
    await expect(page.getByRole("alert")).toContainText("指定していますが");
    await check();
    await site.open(linkTo("sample", TOO_MANY));
    await expect(page.getByText("個に 1 個").first()).toBeVisible();
    await check();
    await site.open("armor?game=sample&skill=鋭波");
    await expect(page.getByRole("alert")).toContainText("というスキルはありません");

    // What was saved in English is shown in Japanese, materials too.
    await button(page, "設定").click();
    await pick(button(page, "バックアップから復元"), join(import.meta.dirname, "frozen/backup-v1.json"));
    await expect(page.locator("dialog .notice")).toBeVisible();
    await page.keyboard.press("Escape");
    await site.open("armor?game=sample&tab=saved");
    await opens("詳細");
    for (const game of ["sample", "sample-levels"]) {
      for (const tab of ["お守り", "手持ち", "確認"]) {
        await site.open(`armor?game=${game}`);
        await openTab(page, tab);
        await check();
      }
    }
    await site.open("armor?game=sample-levels&skill=Sure Step 2&weapon=Cinder Blade&sort=damage");
    await opens("武器と期待値", "進行度と絞り込み", "詳細");

    await page.getByRole("button", { name: "ゲームを変更" }).click();
    await expect(page.getByRole("dialog")).toContainText("モンスターハンターダブルクロス (MHXX)");
    await check();
    if (!hasData) return;
    for (const game of ["mh4u", "mhgu"]) {
      await pick(button(page, "zip を開く"), zipOf(join(DATA, "armor", game), "tables.zip"));
      await expect(page).toHaveURL(new RegExp(`game=${game}&region=japan`));
      await expect(page.locator(".categories button").nth(3)).toBeVisible();
      await opens("武器と期待値");
      await page.getByRole("button", { name: "ゲームを変更" }).click();
    }
  });
});

test("a refused number leaves the one from before, and closed drawers name all that is set", async ({ page, site }) => {
  await site.open("armor?game=sample&attack=200&affinity=10&allow_bad=true&allow_event=false");
  await expect(page.getByText("Progress and filters")).toContainText("Event pieces: off · Allow bad skills");
  const weapon = page.getByText("Weapon and damage");
  await weapon.click();
  await page.getByLabel("Affinity").selectText();
  await page.keyboard.type("25");
  await expect(page).toHaveURL(/affinity=25/);
  await page.keyboard.type("0");
  await expect(page).toHaveURL(/affinity=10(&|$)/);
  await page.keyboard.press("Backspace");
  await page.getByLabel("Monster enraged").fill("");
  await expect(weapon).toContainText("25%");
  await expect(page.getByRole("region", { name: "Results" })).toHaveAttribute("aria-busy", "false");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Monster enraged")).toHaveValue("70");
  await page.getByLabel("Monster enraged").fill("35");
  await expect(weapon).toContainText("Attack 200 · 25% · Monster enraged 35%");
});

test("a drag out of a dialog leaves it open, and closing it keeps the text", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  await site.open("armor?game=sample&tab=charms");
  await button(page, "Paste").click();
  const text = page.getByRole("dialog").getByRole("textbox");
  await text.fill("1,Might,3");
  await text.hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("tab", { name: "Charms (1)" })).toBeVisible();
  await button(page, "Paste").click();
  await expect(text).toHaveValue("");
  await text.fill("2,Edge,4");
  await page.mouse.click(5, 5);
  await expect(text).toBeHidden();
  await button(page, "Paste").click();
  await expect(text).toHaveValue("2,Edge,4");
});

test("own pieces keep their names, and are imported only once", { tag: "@desktop" }, async ({ page, site }) => {
  const altered = (...defences: number[]) =>
    JSON.stringify(defences.map((defence) => ({ base: "Ashlord Helm", defence, resistances: { fire: 1 } })));
  await site.open("armor?game=sample-levels&skill=Sure Step 1&tab=gear");
  const own = page.getByRole("region", { name: "Pieces of your own" });
  await paste(page, altered(70, 90, 80), own);
  await expect(own.locator("b")).toHaveText(["Ashlord Helm #1", "Ashlord Helm #2", "Ashlord Helm #3"]);
  await page.reload();
  await paste(page, altered(70, 90, 80, 60), own);
  await expect(own.locator("b")).toHaveText([/#1/, /#2/, /#3/, /#4/]);

  await openTab(page, "Search");
  const head = page.getByRole("article").first().locator(".gear").first();
  await head.filter({ hasText: "#2" }).click();
  await page.getByRole("button", { name: "Exclude Ashlord Helm #2" }).click();
  await expect(head).toContainText("#3");
  await openTab(page, "Gear");
  await button(page, "Remove Ashlord Helm #1").click();
  await openTab(page, "Search");
  await expect(head).toContainText("#3");

  // Another phone has given the same name to another piece.
  const data = {
    owned: [],
    decorations: null,
    pieces: [{ name: "Ashlord Helm #3", base: "Ashlord Helm", defence: 99 }],
  };
  const records = { "armor/gear/sample-levels": { version: 1, data } };
  await restore(page, JSON.stringify({ format: "minmaxer-backup", version: 1, records }));
  await expect(head).toContainText("Ashlord Helm #5");
});
