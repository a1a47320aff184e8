// A refusal on the Japanese page says as much as on the English one.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkTo, SAMPLES, zipOf } from "./support/armor.ts";
import { expect, pick, test } from "./support/index.ts";
import { button } from "./support/locators.ts";

test.use({ locale: "ja" });

const BAD_CHARMS = [
  ["sample", "1,".repeat(5000), "1 行目: この行は列が多すぎます"],
  ["sample", "4,Might,3", "1 列目のスロットは 0 から 3 までの整数"],
  ["sample-levels", "Sure Step,x,,0,,0,1,0,0,0,0,0", '"Sure Step" のレベルは 0 から'],
  ["sample-levels", "Sure Step,1,,0,,0,1,x,0,0,0,0", "8 列目は 0 から"],
];
const REFUSED_LISTS = [
  ...BAD_CHARMS.map(([game, text, cause]) => ({
    what: `the charm ${text.slice(0, 40)}`,
    link: `armor?game=${game}&tab=charms`,
    text,
    faults: [cause],
  })),
  {
    what: "lines of charms",
    link: "armor?game=sample-levels&tab=charms",
    text: ["1", "x", "y"].map((level) => `Sure Step,${level},,0,,0,1,0,0,0,0,0`).join("\n"),
    faults: [/2 行目: .*整数にしてください（"x"）/, /3 行目: .*整数にしてください（"y"）/],
  },
  {
    what: "one entry",
    link: "armor?game=sample&tab=gear",
    text: '[{"name": "a", "part": "head"}, {"name": "b", "part": "head", "defence": -4}]',
    faults: [/2 件目: 防御力は 0 から 9999 まで/],
  },
  ...Object.entries({ sample: "Cragram Helm III", "sample-levels": "Ashlord Helm" }).map(([game, base]) => ({
    what: `entries of ${game}`,
    link: `armor?game=${game}&tab=gear`,
    text: JSON.stringify([{ name: "a" }, { base, part: "legs" }, { base, name: " " }, { base, name: "a\u0007" }]),
    faults: [
      /1 件目: 元の防具（base）か/,
      /2 件目: 元の防具と部位が違い/,
      /3 件目: 名前がありません/,
      /4 件目: .*制御文字/,
    ],
  })),
];
for (const { what, link, text, faults } of REFUSED_LISTS) {
  test(`a refused list gives the place and the cause of each fault: ${what}`, async ({ page, site }) => {
    await site.open(link);
    const list = link.endsWith("gear") ? page.getByRole("region", { name: "独自の防具" }) : page;
    await list.getByRole("button", { name: "貼り付け" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("textbox").fill(text);
    await dialog.getByRole("button", { name: "追加" }).click();
    for (const fault of faults) await expect(dialog.getByRole("alert")).toContainText(fault);
  });
}

const BAD_SEARCHES: [string, object, string][] = [
  ["sample", { weapon_slots: 4 }, "武器のスロットは 0 から 3 まで"],
  ["sample", { min_resist: { fire: 9999 } }, "火耐性の下限は"],
  ["sample", { attack: 200, uptime: { nothing: 5 } }, '"nothing" という発動条件はありません'],
  [
    "sample",
    { pieces: [{ name: "Relic", base: "Cragram Helm III", part: "legs" }] },
    '独自の防具 "Relic": 元の防具と部位が違い',
  ],
  ["sample-levels", { pieces: [{ base: "Ashlord Helm", part: "legs" }] }, "1 件目の独自の防具: 元の防具と部位が違い"],
];
for (const [game, fields, cause] of BAD_SEARCHES) {
  test(`a link with ${JSON.stringify(fields)} is refused with its cause`, async ({ page, site }) => {
    await site.open(linkTo(game, { skills: [game === "sample" ? "Keen Edge" : "Sure Step 2"], ...fields }));
    await expect(page.getByRole("alert")).toContainText(cause);
  });
}

const BAD_TABLES = [
  ["game", "body.txt", "3,4,0,41,96", "3,4,0,41,x", "body.txt: 2 行目: 10 列目の最終防御力は 0 から"],
  ["game", "damage.csv", "剛力【中】", "剛力【小】", "damage.csv: 3 行目: このスキルと発動条件は、前の行にも"],
  ["levels/game", "mhwilds-damage.csv", "0 0 0 2 4", "0 0 0 2 x", "2 行目: attack_percent は "],
  ["levels/game", "mhwilds-damage.csv", "uptime", "time", '見出しに "uptime" という列がありません'],
];
for (const [game, table, right, wrong, cause] of BAD_TABLES) {
  test(`${table} with ${wrong} is refused with its cause`, { tag: "@desktop" }, async ({ page, site }, info) => {
    const folder = info.outputPath("tables");
    cpSync(join(SAMPLES, game), folder, { recursive: true });
    writeFileSync(join(folder, table), readFileSync(join(folder, table), "utf8").replace(right, wrong));
    await site.open("armor?game=sample");
    await page.getByRole("button", { name: "ゲームを変更" }).click();
    await pick(button(page, "zip を開く"), zipOf(folder, "tables.zip"));
    await expect(page.getByRole("alert")).toContainText(cause);
  });
}
