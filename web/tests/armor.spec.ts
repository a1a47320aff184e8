import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import {
  expectSets,
  isBuiltIn,
  linkTo,
  openTab,
  referenceQueries,
  SAMPLES,
  typeSkill,
  zipOf,
} from "./support/armor.ts";
import {
  DATA,
  expect,
  expectAccessible,
  hasData,
  minmaxer,
  minmaxerJson,
  pick,
  saved,
  test,
  textFile,
} from "./support/index.ts";
import { button } from "./support/locators.ts";
import { serveFolder } from "./support/server.ts";

test("picking, pinning and excluding give the command line's sets, and again offline", { tag: "@offline" }, async ({
  page,
  site,
  isMobile,
}) => {
  const [game, folder, skills] = hasData
    ? ["mhgu", join(DATA, "armor/mhgu"), ["Weakness Exploit", "Critical Boost", "Razor Sharp"]]
    : ["sample", join(SAMPLES, "game"), ["Might (L)", "Keen Edge"]];
  const query = ["--data", folder, "--skill", ...skills, "--weapon-slots", "1"];
  await site.open(`armor?game=${game}&fold=false`);
  if (hasData) {
    await page.getByRole("button", { name: "Change game" }).click();
    await pick(button(page, "Open zip"), zipOf(folder, "tables.zip"));
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  for (const skill of skills) await typeSkill(page, skill);
  await page.getByRole("radio", { name: "1", exact: true }).check();
  const native = minmaxerJson("armor", "search", ...query);
  await expectSets(page, native);
  if (isMobile) {
    await page.getByRole("button", { name: `First set: defence ${native.max_defence}` }).click();
    await expect(page.getByRole("article").first()).toBeInViewport({ ratio: 0.9 });
  }

  await button(page, "Still fit").click();
  const marked = page.locator(".skills[aria-busy=false] .fits");
  const extra = minmaxerJson("armor", "extra", ...query).extra.map(({ skill }: { skill: string }) => skill);
  await expect.poll(() => marked.allTextContents()).toEqual(expect.arrayContaining(extra));
  await page.getByText("Progress and filters").click();
  await page.getByText("Details").first().click();
  await expectAccessible(page);

  const { head, legs } = native.sets[0];
  await page.locator(".gear:visible").first().click();
  await button(page, `Pin ${head}`).click();
  await expectSets(page, minmaxerJson("armor", "search", ...query, "--pin", `head=${head}`));
  await page.locator(".gear:visible").nth(4).click();
  await button(page, `Exclude ${legs}`).click();
  const narrowed = minmaxerJson("armor", "search", ...query, "--pin", `head=${head}`, "--exclude", legs);
  await expectSets(page, narrowed);
  await button(page, "Save this set").first().click();

  await site.goOffline();
  await expectSets(page, narrowed);
  await page.getByRole("combobox", { name: "Order" }).selectOption("slots");
  await button(page, `Unpin ${head}`).click();
  await expectSets(page, minmaxerJson("armor", "search", ...query, "--exclude", legs, "--sort", "slots"));
  await openTab(page, "Saved");
  await expect(page.getByRole("article")).toContainText(`Defence ${narrowed.max_defence}`);
  await expectAccessible(page);
});

test("the reference queries give the command line's sets", { tag: "@desktop" }, async ({ page, site }) => {
  test.skip(!hasData, "the real tables are absent");
  test.slow();
  for (const game of ["mh4u", "mhgu"]) {
    const folder = join(DATA, "armor", game);
    const answers = minmaxer("armor", "search", "--data", folder, "--batch", `${folder}-queries.jsonl`, "--json");
    const native = answers.stdout.trim().split("\n");
    await site.open(`armor?game=${game}`);
    await page.getByRole("button", { name: "Change game" }).click();
    await pick(button(page, "Open folder"), folder);
    await expect(page.getByRole("dialog")).toBeHidden();
    for (const [place, query] of referenceQueries(game).entries()) {
      await site.open(`${linkTo(game, query)}&fold=false&sort=defence`);
      await expectSets(page, JSON.parse(native[place] ?? ""));
    }
  }
});

test("changes made faster than they are answered all count", { tag: "@desktop" }, async ({ page, site }) => {
  await site.open("armor?game=sample&skill=Might (L)&skill=Keen Edge&skill=Vital Strike&fold=false");
  await expect(page.locator(".skills[aria-busy=false]")).toBeVisible();
  await page.evaluate(async () => {
    const chip = (name: string) => `[aria-label="Remove ${name}"]`;
    for (const control of [
      chip("Vital Strike"),
      ".hunter label:nth-child(3) input",
      ".skills [aria-label^='Might (L)']",
    ]) {
      document.querySelector<HTMLElement>(control)?.click();
      // Enough turns for the page to take the change in, but no task in which the engine could answer.
      for (let turn = 0; turn < 10; turn++) await null;
    }
  });
  await expectSets(
    page,
    minmaxerJson("armor", "search", "--game", "sample", "--skill", "Keen Edge", "--weapon-slots", "2"),
  );
});

test("when nothing fits, one tap makes a change or tries a charm", async ({ page, site }) => {
  const skills = ["Might (L)", "Keen Edge", "Sure Step +1", "Vital Strike"];
  const query = ["--game", "sample", "--weapon-slots", "2", "--skill"];
  await site.open(`${linkTo("sample", { skills, weapon_slots: 2 })}&fold=false`);
  const { explanation } = minmaxerJson("armor", "search", ...query, ...skills, "--explain");
  const { charms } = minmaxerJson("armor", "charms", ...query, ...skills);
  const hunts = page.getByRole("region", { name: "Charms to hunt for" }).getByRole("button");
  await expect(page.getByRole("region", { name: "One change" }).getByRole("button")).toHaveCount(explanation.length);
  await expect(hunts.last()).toHaveText("Show more");
  expect(await hunts.count()).toBeLessThan(charms.length);
  await hunts.last().click();
  await expect(hunts).toHaveCount(charms.length);
  await expectAccessible(page);

  await hunts.first().click();
  await expect(page.getByRole("article").first()).toContainText(`Defence ${charms[0].set.defence}`);
  await button(page, "Use mine").click();
  await page.getByRole("button", { name: "Drop Vital Strike" }).click();
  await expectSets(page, minmaxerJson("armor", "search", ...query, ...skills.slice(0, 3)));
});

test("charms are typed, pasted, mended, compared, edited and exported", async ({ page, site }, info) => {
  await site.open("armor?game=sample&skill=Might (L)&skill=Keen Edge&fold=false");
  await openTab(page, "Charms");
  await page.getByRole("radio", { name: "2", exact: true }).check();
  await page.getByRole("combobox", { name: "Skill 1" }).fill("migh");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("spinbutton", { name: "Points 1" })).toBeFocused();
  await page.keyboard.type("6\n");
  const rows = page.getByRole("listitem");
  await expect(rows).toHaveText([/Might \+6/]);

  await button(page, "Paste").click();
  await page.getByRole("textbox", { name: "Paste charms" }).fill("1,Mihgt,3\n9,Edge,4");
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("alert")).toContainText("line 2");
  await page.getByRole("textbox", { name: "Paste charms" }).fill("1,Mihgt,3\n3,Edge,4");
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await expect(rows.nth(1)).toContainText('unknown tree "Mihgt"');
  await expectAccessible(page);
  await openTab(page, "Search");
  await button(page, "1 charm to mend").click();
  await button(page, "Mihgt → Might").click();
  await expect(rows.nth(1)).toContainText("Beaten by #1");

  await rows.nth(1).getByRole("button").click();
  await rows.nth(1).getByRole("spinbutton", { name: "Points 1" }).fill("7");
  await button(page, "Save").click();
  expect((await saved(button(page, "Export text"))).split("\n").slice(1)).toEqual([
    "2,Might,6,,",
    "1,Might,7,,",
    "3,Edge,4,,",
    "",
  ]);

  const many = Array.from(
    { length: 297 },
    (_, place) => `${place % 4},Hide,${(place % 9) + 1},Aim,${-1 - (place % 11)}`,
  );
  await pick(button(page, "Import"), textFile("mycharms.txt", many.join("\r\n")));
  await expect(rows).toHaveCount(300);
  const list = info.outputPath("charms.json");
  writeFileSync(list, await saved(button(page, "Export JSON")));
  await page.reload();
  await expect(rows).toHaveCount(300);
  await page.goBack();
  await expectSets(
    page,
    minmaxerJson("armor", "search", "--game", "sample", "--skill", "Might (L)", "Keen Edge", "--charms", list),
  );
});

test("a shared link finds sets as good in another browser, and is only ever text", { tag: "@desktop" }, async ({
  page,
  site,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("armor");
  await openTab(page, "Charms");
  await button(page, "Add the sample charms").click();
  await expect(page.getByRole("listitem").first()).toBeVisible();
  await openTab(page, "Search");
  const best = await page.getByRole("article").getByRole("heading").first().textContent();
  await button(page, "Share this search").click();
  await expect(page.getByText("Link copied")).toBeVisible();

  const friend = await browser.newPage({ locale: "ja", serviceWorkers: "block" });
  await friend.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(friend.getByRole("article").getByRole("heading").first()).toHaveText(
    best?.replace("Defence", "防御力") ?? "",
  );
  await friend.close();

  await site.open("armor?game=sample&skill=<img src=x onerror=alert(1)>");
  await expect(page.getByRole("alert")).toContainText('unknown skill "<img src=x onerror=alert(1)>"');
  await site.open("armor?game=sample&weapon_slots=<b>9");
  await expect(page.getByRole("alert")).toContainText('weapon_slots cannot be "<b>9"');
  await site.open("armor?v=3");
  await expect(page.getByRole("alert")).toContainText("newer version");
});

test(
  "bad tables are refused by file and line, and a zip may not unpack without end",
  { tag: "@desktop" },
  async ({ page, site }, info) => {
    const folder = info.outputPath("mine");
    cpSync(join(SAMPLES, "game"), folder, { recursive: true });
    const rows = readFileSync(join(folder, "legs.txt"), "utf8").split("\n");
    writeFileSync(join(folder, "legs.txt"), rows.with(5, "Broken,boots").join("\n"));
    await site.open("armor");
    await page.getByRole("button", { name: "Change game" }).click();
    await expectAccessible(page);
    await pick(button(page, "Open folder"), folder);
    await expect(page.getByRole("alert")).toContainText("mine/legs.txt: line 6");

    const huge = Buffer.from(zipSync({ "head.txt": new Uint8Array(20 << 20) }, { level: 1 }));
    await pick(button(page, "Open zip"), { name: "huge.zip", mimeType: "application/zip", buffer: huge });
    await expect(page.getByRole("alert")).toContainText("huge.zip: head.txt: too big");
    await pick(button(page, "Open zip"), textFile("text.zip", "no zip"));
    await expect(page.getByRole("alert")).toContainText("text.zip: cannot be unpacked: this is not a zip file");

    await pick(button(page, "Open zip"), zipOf(join(SAMPLES, "game"), "mine.zip"));
    await expect(page.getByRole("button", { name: "mine Change game" })).toBeVisible();
    await typeSkill(page, "Keen Edge");
    await expect(page.getByRole("article")).toHaveCount(10);
  },
);

test(
  "a download from a mirror is checked, and kept whole or not at all",
  { tag: "@desktop" },
  async ({ page, site }, info) => {
    test.skip(!hasData, "the real tables are absent");
    test.skip(isBuiltIn("mhfu"), "MHFU is built into this site, so it is not offered as a download");
    const folder = info.outputPath("mirror");
    cpSync(join(DATA, "armor/mhfu"), folder, { recursive: true });
    const table = readFileSync(join(folder, "legs.csv"));
    writeFileSync(join(folder, "legs.csv"), table.with(900, 0));
    const mirror = await serveFolder(folder);
    site.allow(mirror.url);

    await site.open("armor?game=mhfu&skill=Attack Up (Large)&fold=false");
    await button(page, "Get the tables").click();
    await page.getByRole("textbox", { name: "Mirror" }).fill(mirror.url);
    await button(page, "Download").click();
    await expect(page.getByRole("alert")).toContainText("legs.csv: the file does not match its checksum");
    await expect(page.getByText("Kept in this browser")).toHaveCount(0);

    writeFileSync(join(folder, "legs.csv"), table);
    await button(page, "Download").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await mirror.close();
    await page.reload();
    await expectSets(page, minmaxerJson("armor", "search", "--data", folder, "--skill", "Attack Up (Large)"));
  },
);

test("built-in tables work offline with no set-up, and come with their licence", {
  tag: ["@desktop", "@offline"],
}, async ({ page, site }) => {
  test.skip(!hasData || !isBuiltIn("mhgu"), "the site was built without --armor-data");
  await site.open();
  await site.goOffline();
  await site.open("armor?game=mhgu&skill=Razor Sharp&fold=false");
  await expectSets(page, minmaxerJson("armor", "search", "--data", join(DATA, "armor/mhgu"), "--skill", "Razor Sharp"));
  await page.getByRole("button", { name: "Change game" }).click();
  const licence = await page.getByRole("link", { name: "MHGU licence" }).getAttribute("href");
  expect(await page.evaluate(async (url) => (await fetch(url ?? "")).text(), licence)).toContain("MIT License");
});

test("links of versions 1 and 2 still ask the same", { tag: "@desktop" }, async ({ page, site }) => {
  await page.goto(site.url + readFileSync(join(import.meta.dirname, "frozen/link-v1.txt"), "utf8").trim());
  const flags =
    `--class gunner --gender female --hub 6 --village 7 --weapon-slots 1 --region japan --no-event --no-arena
    --allow-bad --min-resist fire=3 --sort slots --charm 2,Insight,4,Hide,-2 --game sample`.split(/\s+/);
  const native = minmaxerJson("armor", "search", ...flags, "--skill", "Insight +2", "--exclude", "Vigor Gem 1");
  expect(native.sets).toHaveLength(10);
  await expectSets(page, native);
  await site.open("armor?v=1&game=sample&skill=Lure&hub=3&village=3&fold=false");
  await expectSets(page, minmaxerJson(..."armor search --game sample --skill Lure --hub 3 --village 3".split(" ")));

  await page.goto(site.url + readFileSync(join(import.meta.dirname, "frozen/link-v2.txt"), "utf8").trim());
  const levels = `--game|sample-levels|--skill|Sure Step 2|--sort|damage|--attack|200|--weapon-slots|3,1|--keep-slots|1|--uptime|enraged=50|--charm|Sure Step,1,,0,,0,2,1,0,1,0,0`;
  await expectSets(page, minmaxerJson("armor", "search", ...levels.split("|")), "damage");
});

test("charm lists in every encoding read as on the command line", { tag: "@desktop" }, async ({ page, site }, info) => {
  const file = (name: string, buffer: Buffer) => ({ name, mimeType: "text/plain", buffer });
  // "1,攻撃,4" in Shift_JIS.
  const shiftJis = Buffer.from("312c8d558c822c340d0a", "hex");
  await site.open("armor");
  await openTab(page, "Charms");
  await pick(button(page, "Import"), file("a.csv", shiftJis));
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await pick(button(page, "Import"), file("b.csv", Buffer.from("\ufeff2,達人,5", "utf16le")));
  await expect(page.getByRole("listitem")).toHaveText([/達人 \+5/, /攻撃 \+4/]);

  const bad = info.outputPath("bad.csv");
  writeFileSync(bad, Buffer.concat([shiftJis, Buffer.from([0, 0x0a])]));
  await pick(button(page, "Import"), bad);
  await expect(page.getByRole("alert")).toContainText("bad.csv: ");
  const native = minmaxer("armor", "search", "--game", "sample", "--skill", "Keen Edge", "--charms", bad).stderr;
  expect(native).toContain(await page.getByRole("alert").locator("p").textContent());
});
