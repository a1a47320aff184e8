// Asking the older games as players do, and what they ask next.
import { writeFileSync } from "node:fs";
import { expectSets, openTab, paste, typeName, typeSkill } from "./support/armor.ts";
import { expect, expectAccessible, minmaxerJson, test } from "./support/index.ts";
import { button } from "./support/locators.ts";

const search = (flags: string) => minmaxerJson("armor", "search", "--game", "sample", ...flags.split("|"));

test("short names, a gunner's skill, an early rank, a monster and damage", async ({ page, site }) => {
  await site.open("armor?game=sample&fold=false");
  await typeSkill(page, "might m");
  await expect(button(page, "Remove Might (M)")).toBeVisible();
  // Three skills fit, so none is taken.
  await page.getByRole("searchbox").fill("sure step");
  await expect(page.locator(".skills button")).toHaveText(["Sure Step +1", "Sure Step +2", "Sure Step +3"]);
  await page.keyboard.press("Enter");
  await expect(page.locator(".skills button").first()).toBeFocused();
  await expect(page.locator(".picker .removable")).toHaveCount(1);

  await typeSkill(page, "DQ");
  await expect(page.getByText("so gunner armor was searched")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Gunner" })).toBeChecked();
  await button(page, "Remove Might (M)").click();

  await page.getByText("Progress and filters").click();
  await page.getByLabel("Hub rank").selectOption("4");
  await page.getByLabel("Village rank").selectOption("4");
  const early = "--skill|Deep Quiver|--hub|4|--village|4";
  await expectSets(page, search(`${early}|--sort|forged`), "forged");
  await typeName(page, "Exclude a piece", "duskowl");
  const without = search(`${early}|--sort|forged|--exclude|duskowl`);
  await expectSets(page, without, "forged");
  await page.getByText(`took out ${without.excluded[0].names.length}`).click();
  await expect(page.getByText("Duskowl Helm III,")).toBeVisible();

  await page.getByText("Weapon and damage").click();
  await page.getByLabel("True attack").fill("240");
  await page.getByLabel("Affinity").fill("-10");
  await page.getByLabel("Monster enraged").fill("100");
  await typeName(page, "Add a skill of the weapon", "migh");
  await button(page, "Raise Might").click();
  const armed = `${early}|--exclude|duskowl|--attack|240|--affinity|-10|--uptime|enraged=100|--weapon-skill|Might 2`;
  const byDamage = search(`${armed}|--sort|damage`);
  await expectSets(page, byDamage, "damage");
  await page.getByText("Details").first().click();
  const [{ skill, damage }] = byDamage.set.gains;
  await expect(page.getByRole("article").first()).toContainText(`${skill} +${damage.toFixed(1)}`);
  await expectAccessible(page);
});

test("owned pieces are kept to or preferred, and a relic joins them", async ({ page, site }, info) => {
  await site.open("armor?game=sample&skill=Keen Edge&fold=false&tab=gear");
  await paste(page, "Cragram Helm III\nFrostmane", page.getByRole("region", { name: "Pieces that you have" }));
  await button(page, "Add a piece of your own").click();
  await page.getByLabel("Name", { exact: true }).fill("Relic Mail");
  await page.getByLabel("Part").selectOption("body");
  await page.getByLabel("Defence").fill("170");
  await page.getByRole("radio", { name: "3" }).check();
  await typeName(page, "Add a skill", "edge");
  await expect(button(page, "Raise Edge")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Add").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByLabel("Pieces to use").selectOption("only");
  await expectAccessible(page);

  writeFileSync(info.outputPath("owned"), "Cragram Helm III\nFrostmane");
  const relic = { name: "Relic Mail", part: "body", defence: 170, slots: 3, skills: { Edge: 1 } };
  writeFileSync(info.outputPath("relics"), JSON.stringify([relic]));
  const mine = `--owned|${info.outputPath("owned")}|--pieces|${info.outputPath("relics")}|--skill|Keen Edge`;
  await openTab(page, "Search");
  await expectSets(page, search(mine));
  await expect(page.getByRole("article").first()).toContainText("Relic Mail");
  await typeSkill(page, "Vital Strike");
  await page.getByText("Progress and filters").click();
  await page.getByLabel("Pieces to use").selectOption("prefer");
  await expectSets(page, search(`${mine}|Vital Strike|--prefer-owned`));
});

test("a bad pasted piece is named by its place in the text, and namesakes are numbered", async ({ page, site }) => {
  await site.open("armor?game=sample&tab=gear");
  const pieces = page.getByRole("region", { name: "Pieces of your own" });
  const relic = { name: "Relic Mail", part: "body" };
  await paste(page, JSON.stringify([relic, relic]), pieces);
  await expect(pieces.getByRole("listitem")).toContainText(["Relic Mail", "Relic Mail #2"]);

  await pieces.getByRole("button", { name: "Paste" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox").fill(JSON.stringify([{ base: "Nothing Helm" }]));
  await dialog.getByRole("button", { name: "Add" }).click();
  await expect(dialog).toContainText('entry 1: unknown piece "Nothing Helm"');
});

for (const [game, name] of Object.entries({ sample: "Cragram Helm III", "sample-levels": "Ashlord Helm" })) {
  test(`a piece that the form refuses is called by its name, in ${game}`, async ({ page, site }) => {
    await site.open(`armor?game=${game}&tab=gear`);
    await button(page, "Add a piece of your own").click();
    await page.getByLabel("Name", { exact: true }).fill("  ");
    await expect(page.getByRole("dialog").locator("input:invalid")).toHaveCount(1);
    await page.getByLabel("Name", { exact: true }).fill(name);
    await button(page, "Add").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(
      `own piece "${name}": another piece is called "${name}"`,
    );
  });
}

test("a named set is totalled and filled, and saved sets are compared and copied", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("armor?game=sample&weapon_slots=3&tab=check");
  const pieces = ["Dunecrawler Mail III", "Duskowl Gauntlets III", "Frostmane Tassets III"];
  for (const name of [...pieces, "Might Gem 3"]) await typeName(page, "Add a piece or a decoration", name);
  const flags = ["--game", "sample", "--weapon-slots", "3", "--decoration", "Might Gem 3", "--fill", "--piece"];
  const { set, filled } = minmaxerJson("armor", "check", ...flags, ...pieces);
  const cards = page.getByRole("article");
  await expect(cards.first()).toContainText(`Defence ${set.defence}${set.free_slots} free slots`);
  await expect(cards.last().locator(".badge")).toHaveText(filled.skills.map(({ skill }: { skill: string }) => skill));
  await expectAccessible(page);
  await button(page, "Save this set").first().click();
  await button(page, "Save this set").last().click();

  await openTab(page, "Saved");
  await button(page, "Copy as text").first().click();
  await expect(page.getByText("Set copied")).toBeVisible();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text).toContain("\nBody: Dunecrawler Mail III [●");
  expect(text).toContain(`\nDefence: ${set.defence} (As forged ${set.first_defence})`);
  await button(page, "Compare").first().click();
  await button(page, "Compare").last().click();
  await expect(page.locator(".differs", { hasText: "Free slots" }).getByRole("cell")).toHaveText([
    String(filled.free_slots),
    String(set.free_slots),
  ]);
  await expectAccessible(page);
});
