import { signed } from "../shell/numbers.ts";
import { askEngine } from "./engine.ts";
import type { Tables } from "./games/tables.ts";
import type { Language, LevelSkill, SkillInfo } from "./pkg/engine.js";
import { t } from "./strings.ts";
import type { Catalogue, Charm, Query } from "./types.ts";

type Summary = Catalogue["summary"];
export type Skill = Pick<SkillInfo, "skill" | "tree" | "points" | "class" | "categories" | "contains" | "description"> &
  Partial<Pick<LevelSkill, "tier">>;

/** The newer games' tables have no categories, so their skills are sorted by what they do. */
function listed(skill: SkillInfo | LevelSkill): Skill {
  if ("categories" in skill) return { ...skill, categories: skill.categories.map(t.category) };
  const categories = skill.tier ? [t.kinds.bonus] : skill.effects ? [t.kinds.damage] : [t.kinds.other];
  return { ...skill, class: null, contains: [], categories };
}

const editionOf = (summary: Summary): string | undefined => ("edition" in summary ? summary.edition : undefined);

type Translator = (name: string) => string;

/** Looks up what a name from any language is called in the chosen one. An unknown name stays as it is. */
function translator(chosen: string[], other: string[]): Translator {
  const names = new Map(other.map((name, index) => [name, chosen[index] ?? name]));
  for (const name of chosen) names.set(name, name);
  return (name) => names.get(name) ?? name;
}

/** A loaded game, with its names in one language. Stored names may be in either. */
export class Game<C extends Catalogue = Catalogue> {
  readonly id: string;
  readonly tables: Tables;
  readonly summary: C["summary"];
  readonly blank: Query;
  /** World, Rise and Wilds have levels. */
  readonly hasLevels: boolean;
  readonly hasCharms: boolean;
  readonly hasDamage: boolean;
  /** Whether a charm may have weapon slots. */
  readonly hasSlotKinds: boolean;
  readonly blankCharm: Charm;
  /** How many skills a charm may have. */
  readonly charmLines: number;
  readonly language: Language;
  readonly skills: Skill[];
  readonly trees: string[];
  readonly decorations: Set<string>;
  readonly skillName: Translator;
  readonly treeName: Translator;
  readonly gearName: Translator;
  /** Whether the tables have a piece of this name, in the chosen language. */
  readonly isListed: (name: string) => boolean;
  readonly #byName: Map<string, Skill>;

  constructor(tables: Tables, catalogue: C, language: Language) {
    const chosen = catalogue[language];
    const other = catalogue[language === "en" ? "ja" : "en"];
    const names = (skills: { skill: string }[]): string[] => skills.map(({ skill }) => skill);
    this.id = tables.game;
    this.tables = tables;
    this.summary = catalogue.summary;
    this.blank = catalogue.blank as Query;
    const summary: Summary = catalogue.summary;
    this.hasLevels = editionOf(summary) !== undefined;
    this.hasCharms = "edition" in summary || summary.has_charms;
    this.hasDamage = "edition" in summary || summary.has_damage;
    this.hasSlotKinds = editionOf(summary) === "wilds";
    this.blankCharm = this.hasLevels ? { slots: [], weapon_slots: [], skills: {} } : { slots: 0, skills: {} };
    this.charmLines = this.hasSlotKinds ? 3 : 2;
    this.language = language;
    this.skills = chosen.skills.map(listed);
    this.trees = chosen.trees;
    this.decorations = new Set(chosen.decorations);
    this.skillName = translator(names(chosen.skills), names(other.skills));
    this.treeName = translator(chosen.trees, other.trees);
    this.gearName = translator([...chosen.gear, ...chosen.decorations], [...other.gear, ...other.decorations]);
    this.isListed = (name) => chosen.gear.includes(name);
    this.#byName = new Map(this.skills.map((skill) => [skill.skill, skill]));
  }

  skill(name: string): Skill | undefined {
    return this.#byName.get(this.skillName(name));
  }

  /** The skills that one tree gives, in the tables' order. */
  levels(tree: string): Skill[] {
    return this.skills.filter((skill) => skill.tree === tree);
  }

  /** Such as `Might +3, Edge -1`. */
  pointsLabel(points: Record<string, number>): string {
    const each = Object.entries(points).map(
      ([tree, count]) => `${this.treeName(tree)} ${this.hasLevels && count > 0 ? count : signed(count)}`,
    );
    return each.join(", ") || t.noSkills;
  }

  /** The same for equal charms, in whichever language they were typed. */
  readonly charmKey = ({ skills, ...slots }: Charm): string => JSON.stringify(slots) + this.pointsLabel(skills);

  // What the engine's matcher makes of typed text, the best first.
  readonly findTrees = (text: string): Promise<string[]> =>
    askEngine(this.tables, (api) => api.findTrees(text, this.language));
  readonly findDecorations = async (text: string): Promise<string[]> =>
    (await this.findGear(text)).filter((name) => this.decorations.has(name));
  readonly findGear = (text: string): Promise<string[]> =>
    askEngine(this.tables, (api) => api.findGear(text, this.language));
}
