import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { zipSync } from "fflate";
import { DATA, ROOT, SITE } from "./native.ts";

export const SAMPLES = join(ROOT, "crates/armor/samples");
const PARTS = ["head", "body", "arms", "waist", "legs"];

export const isBuiltIn = (game: string) =>
  readdirSync(join(SITE, "assets")).some((name) => name.startsWith(`${game}-`));

/** A query in the command line's JSON. */
export interface NativeQuery {
  skills: string[];
  charms?: { slots: number | number[]; weapon_slots?: number[]; skills: Record<string, number> }[];
  pin?: Record<string, string>;
  min_resist?: Record<string, number>;
  exclude?: string[];
  [field: string]: unknown;
}

export function referenceQueries(game: string): NativeQuery[] {
  const lines = readFileSync(join(DATA, `armor/${game}-queries.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The route of a link that asks the same. */
export function linkTo(game: string, query: NativeQuery): string {
  const { id: _id, tags: _tags, answer: _answer, skills, charms = [], exclude = [], pin, min_resist, ...plain } = query;
  const slots = ({ slots, weapon_slots = [] }: (typeof charms)[number]) =>
    typeof slots === "number" ? slots : `${(slots ?? []).join("-")}/${weapon_slots.join("-")}`;
  const { charm: forged_charm, ...pieces } = pin ?? {};
  const fields = Object.entries({ ...plain, ...pieces, ...min_resist, forged_charm }).filter(
    ([, value]) => value !== undefined,
  );
  const params = new URLSearchParams([
    ["game", game],
    ...skills.map((skill) => ["skill", skill]),
    ...exclude.map((name) => ["exclude", name]),
    ...charms.map((charm) => ["charm", [slots(charm), ...Object.entries(charm.skills).flat()].join("|")]),
    ...fields.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  ]);
  return `armor?${params}`;
}

/** A folder of tables as a file to pick. */
export function zipOf(folder: string, name: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.(txt|csv|json)$/.test(path),
  );
  const files = Object.fromEntries(paths.map((path) => [`Run/Data/${path}`, readFileSync(join(folder, path))]));
  return { name, mimeType: "application/zip", buffer: Buffer.from(zipSync(files)) };
}

export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

export async function typeSkill(page: Page, name: string) {
  const field = page.getByRole("searchbox", { name: "Type a skill" });
  await field.fill(name);
  await page.keyboard.press("Enter");
  await expect(field).toHaveValue("");
}

/** Types into a field that offers names, and takes the first offer. */
export async function typeName(page: Page, label: string, text: string) {
  const field = page.getByRole("combobox", { name: label });
  await field.fill(text);
  await expect(field).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("Enter");
}

export async function paste(page: Page, text: string, within = page.getByRole("tabpanel")) {
  await within.getByRole("button", { name: "Paste" }).click();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

type NativeSet = Record<string, string | null> & { damage: number };

const HEADINGS = {
  defence: (set: NativeSet) => `Defence ${set.defence}`,
  forged: (set: NativeSet) => `As forged ${set.first_defence}`,
  damage: (set: NativeSet) => `Damage ${set.damage.toFixed(1)}`,
};

/** The page must list the command line's sets: the same pieces and figures, in the same order. */
export async function expectSets(page: Page, native: { sets: NativeSet[] }, figure: keyof typeof HEADINGS = "defence") {
  const shown = () =>
    page
      .locator(".results[aria-busy=false] .found:not([hidden])")
      .evaluateAll((cards) =>
        cards.map((card) => [...card.querySelectorAll("h3, .gear b")].slice(0, 6).map((cell) => cell.textContent)),
      );
  const wanted = native.sets.map((set) => [HEADINGS[figure](set), ...PARTS.map((part) => set[part] ?? "Nothing")]);
  if (wanted.length === 0) await expect(page.getByRole("heading", { name: "No set has all of these" })).toBeVisible();
  await expect.poll(shown, { intervals: [20, 50, 100] }).toEqual(wanted);
}
