// World, Rise and Wilds on the armor page.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectSets, linkTo, openTab, paste, referenceQueries, typeName, typeSkill, zipOf } from "./support/armor.ts";
import { DATA, expect, expectAccessible, hasData, minmaxer, minmaxerJson, pick, saved, test } from "./support/index.ts";
import { button } from "./support/locators.ts";

const ask = (verb: string, flags: string) =>
  minmaxerJson("armor", verb, "--game", "sample-levels", ...flags.split("|"));

test("a tap on a skill adds the level that its mark says still fits", async ({ page, site }) => {
  await site.open("armor?game=sample-levels&skill=Sure+Step+1");
  await page.getByRole("button", { name: "Still fit" }).click();
  await expect(page.locator(".skills[aria-busy=false]")).toBeVisible();
  await button(page, "Last Stand, still fits up to 2").click();
  await expect(page.locator(".stepper").last()).toContainText(/Last Stand.*2\/3/);
  await expectSets(page, ask("search", "--skill|Sure Step 1|Last Stand 2"));
  await button(page, "Sure Step, still fits up to 3").click();
  await expect(page.locator(".stepper").last()).toContainText(/Sure Step.*3\/3/);
  await expectSets(page, ask("search", "--skill|Last Stand 2|Sure Step 3"));
});

test("levels, a bonus, a weapon and uptimes give the command line's sets, and again offline", {
  tag: "@offline",
}, async ({ page, site }) => {
  await site.open("armor");
  const games = page.getByRole("navigation", { name: "Your game" }).getByRole("button");
  await expect(games.first()).toHaveText("Wilds");
  await expect(games.nth(1)).toHaveText(/^Rise/);
  await page.getByRole("button", { name: "Change game" }).click();
  await page.getByRole("button", { name: "Sample game with levels" }).click();

  await page.locator(".skills").getByRole("button", { name: "Sure Step" }).click();
  const last = ask("skills", "Sure Step").skills.at(-1).points;
  await expect(page.locator(".stepper")).toContainText(`${last}/${last}`);
  for (let level = last; level > 1; level--) await button(page, "Lower Sure Step").click();
  await button(page, "Raise Sure Step").click();
  await typeSkill(page, "ember oath 2");
  const skills = "--skill|Sure Step 2|Ember Oath 2";
  await expectSets(page, ask("search", skills));
  const marks = () =>
    page
      .locator(".skills[aria-busy=false] [data-level]")
      .evaluateAll((chips) => chips.map((chip) => `${chip.textContent} ${chip.getAttribute("data-level")}`));
  await expect.poll(marks).toEqual(ask("extra", skills).extra.map(({ skill }: { skill: string }) => skill));

  await page.getByText("Weapon and damage").click();
  await typeName(page, "Weapon from the tables", "cinder bl");
  await page.getByLabel("Monster enraged").fill("100");
  await page.getByLabel("Weapon slots 1").selectOption("0");
  const slots = JSON.parse(new URLSearchParams(page.url().split("?")[1]).get("weapon_slots") ?? "");
  await page.getByText("Progress and filters").click();
  await page.getByLabel("Slots to keep free 1").selectOption("1");
  const armed = `${skills}|--weapon|Cinder Blade|--weapon-slots|${slots}|--uptime|enraged=100|--keep-slots|1|--sort|damage`;
  const native = ask("search", armed);
  await expectSets(page, native, "damage");
  await page.getByText("Details").first().click();
  await expect(page.getByRole("article").first()).toContainText(`${native.set.gains[0].skill} +`);
  await expectAccessible(page);
  await button(page, "Save this set").first().click();

  await site.goOffline();
  await expectSets(page, native, "damage");
  await page.getByRole("combobox", { name: "Order" }).selectOption("slots");
  await expectSets(page, ask("search", armed.replace(/damage$/, "slots")));
  await openTab(page, "Saved");
  await expect(page.getByRole("article")).toContainText(`Damage ${native.max_damage.toFixed(1)}`);
  await button(page, "Open its search").click();
  await expectSets(page, native, "damage");
});

test("pasted charms and counted decorations are used, and travel with a link", async ({
  page,
  site,
  context,
  browser,
}, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "share"));
  const skills = "--no-forged|--skill|Sure Step 3|Deaf Ear 3";
  const [jewel] = Object.values<string[]>(ask("search", skills).set.decorations).flat();
  await site.open("armor?game=sample-levels&skill=Sure Step 3&skill=Deaf Ear 3&allow_forged=false&tab=charms");
  await paste(page, "Sure Step,1,,0,,0,2,1,0,1,0,0");
  await typeName(page, "Skill 1", "deaf");
  await page.getByLabel("Level 1").fill("1");
  await page.getByLabel("Slots 1", { exact: true }).selectOption("2");
  await button(page, "Add").click();
  await expect(page.getByRole("listitem")).toHaveText([/2Deaf Ear 1/, /W1-2-1Sure Step 1/]);
  await expectAccessible(page);
  writeFileSync(info.outputPath("charms"), await saved(button(page, "Export text")));

  await openTab(page, "Gear");
  await paste(page, JSON.stringify({ [jewel]: 2 }), page.getByRole("region", { name: "Decorations" }));
  await button(page, `Lower ${jewel}`).click();
  await expectAccessible(page);
  writeFileSync(info.outputPath("decorations"), JSON.stringify({ [jewel]: 1 }));
  const native = ask(
    "search",
    `${skills}|--charms|${info.outputPath("charms")}|--decorations|${info.outputPath("decorations")}`,
  );
  expect(native.sets).not.toEqual(ask("search", skills).sets);
  await openTab(page, "Search");
  await expectSets(page, native);

  await button(page, "Share this search").click();
  await expect(page.getByText("Link copied")).toBeVisible();
  const friend = await browser.newPage({ serviceWorkers: "block" });
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(friend.getByRole("article").getByRole("heading")).toHaveText(
    native.sets.map(({ defence }: { defence: number }) => `Defence ${defence}`),
  );
  await friend.close();
});

test("when nothing fits, one tap makes a change or tries a charm", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open(
    "armor?game=sample-levels&skill=Sure Step 3&skill=Deaf Ear 3&max_rarity=1&sort=defence&decorations={}",
  );
  const changes = page.getByRole("region", { name: "One change" }).getByRole("button");
  const promise = await changes.first().locator("small").textContent();
  await expect(page.getByRole("region", { name: "Charms to hunt for" })).toHaveAttribute("aria-busy", "false");
  await changes.first().click();
  await expect(page.getByRole("article").first().getByRole("heading")).toHaveText(promise ?? "");
});

test("the advice points to the filters when two of them are out of reach", async ({ page, site }) => {
  await site.open("armor?game=sample-levels&skill=Sure Step 1&min_defence=900&fire=60");
  await expect(page.getByRole("region", { name: "One change" })).toContainText("your skills and filters");
});

test("the real games' reference queries give the command line's sets at phone size", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  test.skip(!hasData, "the real tables are absent");
  test.slow();
  await page.setViewportSize({ width: 390, height: 844 });
  for (const game of ["mhw", "mhrise", "mhwilds"]) {
    const folder = join(DATA, "armor", game);
    const answers = minmaxer("armor", "search", "--data", folder, "--batch", `${folder}-queries.jsonl`, "--json");
    const native = answers.stdout.trim().split("\n");
    await site.open("armor");
    await page.getByRole("button", { name: "Change game" }).click();
    await pick(button(page, "Open zip"), zipOf(folder, "tables.zip"));
    await expect(page).toHaveURL(new RegExp(`game=${game}(&|$)`));
    for (const [place, query] of referenceQueries(game).entries()) {
      const sort = query.sort === "damage" ? "damage" : "defence";
      await site.open(linkTo(game, { ...query, sort }));
      await expectSets(page, JSON.parse(native[place] ?? ""), sort);
    }
  }
});
