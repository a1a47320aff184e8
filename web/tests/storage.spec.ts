import { join } from "node:path";
import type { Page } from "@playwright/test";
import { zipOf } from "./support/armor.ts";
import { expect, frozen, pick, ROOT, saved, test, textFile } from "./support/index.ts";
import { button } from "./support/locators.ts";
import { plant } from "./support/storage.ts";

const BACKUP = frozen("backup-v1.json");

async function addCharm(page: Page, tree: string) {
  await page.getByRole("tab", { name: "Charms" }).click();
  await page.getByRole("spinbutton", { name: "Points 1" }).fill("3");
  await page.getByRole("combobox", { name: "Skill 1" }).fill(tree);
  await button(page, "Add").click();
}

/** Keeps the database busy, as a slow disk does, until the function that it gives is called. */
async function holdDatabase(page: Page) {
  await page.evaluate(async () => {
    const opening = indexedDB.open("minmaxer");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const records = opening.result.transaction("records", "readwrite").objectStore("records");
    const spin = () => document.body.dataset.released ?? records.get("").addEventListener("success", spin);
    spin();
  });
  return () => page.evaluate(() => document.body.setAttribute("data-released", ""));
}

test.describe("storage", { tag: "@desktop" }, () => {
  test("everything that version 1 stored still opens", async ({ page, site }) => {
    const replaceable = frozen("replaceable-v1.json");
    const { buffer } = zipOf(join(ROOT, "crates/armor/samples/game"), "mine.zip");
    replaceable["armor/tables/mine"].data.zip = new Uint8Array(buffer);
    await site.open();
    await plant(page, { ...BACKUP.records, ...replaceable });

    await site.open("diva");
    await expect(page.getByRole("status", { name: "Score" })).toHaveText("5,580");
    await page.getByRole("tab", { name: "Editor" }).click();
    expect(await saved(button(page, "Save CSV"))).toContain("1.50000,TO,O,\n2.00000,L,,start\n9.00000,END");
    await site.open("armor");
    await expect(page).toHaveURL(/game=mine&skill=Keen/);
    await expect(page.getByRole("article")).toHaveCount(10);
    await site.open("armor?game=sample");
    await expect(page.getByRole("tab", { name: "Charms (2)" })).toBeVisible();
    await page.getByRole("tab", { name: "Saved" }).click();
    await expect(page.getByRole("textbox", { name: "Name of the set" })).toHaveValue("Great sword");
  });

  test("a backup is restored whole or not at all, and comes out as it went in", async ({ page, site }) => {
    await site.open();
    await button(page, "Settings").click();
    const damaged = { ...BACKUP, records: { ...BACKUP.records, "diva/charts/x": { version: 1, data: { file: 7 } } } };
    await pick(button(page, "Restore a backup"), textFile("damaged.json", JSON.stringify(damaged)));
    await expect(page.getByRole("alert")).toContainText("damaged.json: diva/charts/x: file");
    expect(JSON.parse(await saved(button(page, "Save a backup"))).records).toEqual({});

    await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen/backup-v1.json"));
    await expect(page.getByText("Restored 4 items")).toBeVisible();
    await page.reload();
    await button(page, "Settings").click();
    const { records } = JSON.parse(await saved(button(page, "Save a backup")));
    // Armor's charms and sets come out in version 2 of their form.
    const { "armor/charms/sample": charms, "armor/sets/1798000000000-k3x9q2": saved2, ...others } = records;
    const { "armor/charms/sample": _, "armor/sets/1798000000000-k3x9q2": saved1, ...unchanged } = BACKUP.records;
    const dataOf = (records: object) => Object.entries(records).map(([key, { data }]) => [key, data]);
    expect(dataOf(others)).toEqual(dataOf(unchanged));
    expect(charms.data).toEqual([
      { slots: 2, skills: { Might: 6 } },
      { slots: 1, skills: { Edge: 4, Hide: -2 } },
    ]);
    const { outfit, ...named } = saved1.data;
    const { gear, charm, skills, points, resistances, materials, ...figures } = outfit;
    const tallies = Object.entries({ points, resistances, materials }).map(([name, pairs]) => [
      name,
      Object.fromEntries(pairs),
    ]);
    expect(saved2.data).toMatchObject({ ...named, charm, set: { ...figures, ...Object.fromEntries(tallies) } });
    const { set } = saved2.data;
    for (const { holder, ...worn } of gear) {
      expect({
        piece: set[holder] ?? null,
        slots: set.slots[holder],
        free: set.free[holder],
        decorations: set.decorations[holder],
      }).toEqual(worn);
    }
    expect(set.skills.map(({ skill, points }: Record<string, unknown>) => [skill, points])).toEqual(skills);
  });

  test("what a newer version stored is reported and never overwritten", async ({ page, site }) => {
    await site.open();
    await plant(page, { "armor/charms/sample": { version: 99, data: "from the future" } });
    await site.open("armor");
    await addCharm(page, "Might");
    await expect(page.getByRole("alert")).toContainText("newer version");
    await page.reload();
    await button(page, "Settings").click();
    expect(await saved(button(page, "Save a backup"))).toContain("from the future");
  });

  test("a first save asks for lasting storage and a backup, and full storage loses nothing", async ({
    page,
    site,
    context,
  }) => {
    await page.addInitScript(() => {
      navigator.storage.persist = async () => document.body.toggleAttribute("data-asked", true);
    });
    const devtools = await context.newCDPSession(page);
    const allow = (quotaSize: number) =>
      devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize });
    await allow(16 << 20);
    await site.open("armor");
    await addCharm(page, "Might");
    await expect(page.getByRole("complementary").getByRole("button")).toHaveText([
      "",
      "Save a backup",
      "Install the app",
    ]);
    await expect(page.locator("body")).toHaveAttribute("data-asked");

    await allow(1);
    // Chromium goes on spending the space that it last saw, for half a minute or until a write needs more than that.
    await page.evaluate(async () => {
      const opening = indexedDB.open("ballast");
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("ballast").put(new Blob([new Uint8Array(17 << 20)]), 0);
      await new Promise((ended) => Object.assign(opening, { onsuccess: ended, onerror: ended }));
    });
    await expect(async () => {
      await addCharm(page, "Edge");
      await expect(page.getByRole("alert")).toContainText("storage is full", { timeout: 3000 });
    }).toPass();
    const rescued = JSON.parse(await saved(page.getByRole("alert").getByRole("button", { name: "Save a backup" })));
    await page.reload();
    await page.getByRole("tab", { name: "Charms" }).click();
    await expect(page.getByRole("listitem").last()).toContainText("Might +3");
    expect(await page.getByRole("listitem").count()).toBeLessThan(rescued.records["armor/charms/sample"].data.length);
  });

  test("denied storage is reported, and the tools work all the same", async ({ page, site }) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
    });
    await site.open("armor");
    await expect(page.getByRole("alert")).toContainText("denies storage");
    await addCharm(page, "Might");
    await page.getByRole("tab", { name: "Search" }).click();
    await expect(page.getByText("with 1 charm")).toBeVisible();
  });

  test("what could not be read is not overwritten when the database comes back", async ({ page, site }) => {
    await site.open("armor");
    await addCharm(page, "Might");
    await expect(page.getByRole("complementary")).toBeVisible();
    await page.addInitScript(() => {
      const { getAll } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.getAll = function (range) {
        if (sessionStorage.isBack) return getAll.call(this, range);
        throw new DOMException("The connection to the database was lost", "UnknownError");
      };
    });
    await page.reload();
    await expect(page.getByRole("tab", { name: "Charms", exact: true })).toBeVisible();
    await page.evaluate(() => sessionStorage.setItem("isBack", "yes"));
    await addCharm(page, "Edge");
    await expect(page.getByRole("listitem")).toHaveText([/Edge/]);
    await expect(page.getByRole("alert")).toContainText("denies storage");
    await button(page, "Settings").click();
    await pick(button(page, "Restore a backup"), join(import.meta.dirname, "frozen/backup-v1.json"));
    // The refusal takes the place of the notice that offered a backup.
    await expect(page.getByRole("alert").getByRole("button", { name: "Save a backup" })).toBeHidden();
    await page.reload();
    await expect(page.getByRole("listitem")).toHaveText([/Might \+3/]);
  });

  test("a set that was named in version 1 opens, and a change to it outlasts a reload", async ({ page, site }) => {
    await site.open();
    await plant(page, frozen("armor-named-v1.json"));
    await site.open("armor?game=sample&tab=check");
    const card = page.getByRole("article").first();
    await expect(card).toContainText(/Dunecrawler Mail III.*Might Gem 1.*Might \+6/);
    await expect(card).toContainText("Edge Gem 1");
    await button(page, "Remove Edge Gem 1").click();
    await page.reload();
    await expect(card).toContainText("Might Gem 1");
    await expect(card).not.toContainText("Edge Gem 1");
  });

  test("the watched campaigns of version 1 open, and new ones outlast a reload", async ({ page, site }) => {
    await site.open();
    await plant(page, frozen("director-watched-v1.json"));
    for (const [tab, stored] of [
      ["watch", /Novice · .* · Seed 7$/],
      ["survival", /Expert · Fixed · Seed 9$/],
    ] as const) {
      await site.open(`director?tab=${tab}`);
      await expect(page.getByText(stored)).toBeVisible();
      await button(page, "New campaign").click();
      await page.getByRole("dialog").getByLabel("Persona").selectOption("average");
      await page.getByRole("dialog").getByLabel("Seed").fill("12");
      await button(page, "Start").click();
      const chosen = page.getByText(/Average · .* · Seed 12$/);
      await expect(chosen).toBeVisible();
      await page.reload();
      await expect(chosen).toBeVisible();
    }
  });

  test("a charm with impossible numbers is kept to be mended", async ({ page, site }) => {
    await site.open("armor");
    await page.getByRole("tab", { name: "Charms" }).click();
    await pick(button(page, "Import"), textFile("odd.json", '[{"slots": 9, "skills": {"Might": 100000}}]'));
    await expect(page.getByRole("complementary")).toBeVisible();
    await page.reload();
    await page.getByRole("tab", { name: "Charms" }).click();
    await expect(page.getByRole("listitem")).toContainText("the slots of a charm must be from 0 to 3");
  });

  for (const leave of ["reloads", "closes"]) {
    test(`a change that is not yet written when its page ${leave} is kept`, async ({ page, site, context }) => {
      const other = await context.newPage();
      await other.goto(`${site.url}#/armor`);
      await other.getByRole("tab", { name: "Charms" }).click();
      await site.open();
      const release = await holdDatabase(page);
      await addCharm(other, "Might");
      await expect(other.getByRole("tab", { name: "Charms (1)" })).toBeVisible();
      if (leave === "reloads") await other.reload();
      else await Promise.all([other.waitForEvent("close"), other.close({ runBeforeUnload: true })]);
      await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).toContain("armor/charms");
      await release();

      await site.open("armor");
      await page.reload();
      await addCharm(page, "Edge");
      await expect(page.getByRole("listitem")).toHaveText([/Edge/, /Might/]);
      await page.reload();
      await expect(page.getByRole("listitem")).toHaveText([/Edge/, /Might/]);
    });
  }

  test("a restore that is cut short leaves no part of itself to be written", async ({ page, site, context }) => {
    const tables = { version: 1, data: { added: 1, title: "mine", zip: { $bytes: "AA==" } } };
    const backup = { ...BACKUP, records: { ...BACKUP.records, "armor/tables/mine": tables } };
    await site.open();
    const other = await context.newPage();
    await other.goto(site.url);
    await button(other, "Settings").click();
    // The page leaves at the moment that it has asked for the write.
    await other.evaluate(() => {
      IDBTransaction.prototype.commit = function () {
        dispatchEvent(new Event("pagehide"));
        this.abort();
      };
    });
    await pick(button(other, "Restore a backup"), textFile("backup.json", JSON.stringify(backup)));
    await expect(other.getByRole("alert")).toContainText("denies storage");
    await page.reload();
    await button(page, "Settings").click();
    expect(JSON.parse(await saved(button(page, "Save a backup"))).records).toEqual({});
  });

  test("the changes that version 1 left unwritten are made", async ({ page, site }) => {
    await site.open();
    await plant(page, BACKUP.records);
    await page.evaluate((notes) => Object.assign(localStorage, notes), frozen("unwritten-v1.json"));
    await page.reload();
    await button(page, "Settings").click();
    const { records } = JSON.parse(await saved(button(page, "Save a backup")));
    expect(records["armor/charms/sample"].data).toEqual([{ slots: 1, skills: { Edge: 5 } }]);
    expect(Object.keys(records).filter((key) => key.startsWith("armor/sets"))).toEqual([]);
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain("unwritten");
  });

  test("two tabs keep each other's charms", async ({ page, site, context }) => {
    const other = await context.newPage();
    await other.goto(`${site.url}#/armor`);
    await site.open("armor");
    await addCharm(page, "Might");
    await expect(other.getByRole("tab", { name: "Charms (1)" })).toBeVisible();
    await addCharm(other, "Edge");
    await expect(page.getByRole("listitem")).toHaveText([/Edge/, /Might/]);
  });
});
