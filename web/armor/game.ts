import { loosely, signed } from "../shell/translate.ts";
import type { Tables } from "./games/tables.ts";
import type { Catalogue, Charm, Language, Skill } from "./pkg/engine.js";
import { t } from "./strings.ts";

export interface ListedSkill extends Skill {
  /** Its names, its tree's and its categories', in both languages, for matching what is typed. */
  words: string;
}

/** Looks up what a name from any language is called in the chosen one. An unknown name stays as it is. */
function translator(chosen: string[], other: string[]): (name: string) => string {
  const names = new Map(other.map((name, index) => [name, chosen[index] ?? name]));
  for (const name of chosen) names.set(name, name);
  return (name) => names.get(name) ?? name;
}

/** A loaded game, with its names in one language. Stored names may be in either. */
export class Game {
  readonly tables: Tables;
  readonly catalogue: Catalogue;
  readonly language: Language;
  readonly skills: ListedSkill[];
  readonly charmTrees: string[];
  readonly gear: string[];
  readonly skillName: (name: string) => string;
  readonly treeName: (name: string) => string;
  readonly gearName: (name: string) => string;
  readonly #byName: Map<string, ListedSkill>;

  constructor(tables: Tables, catalogue: Catalogue, language: Language) {
    const [chosen, other] = [catalogue[language], catalogue[language === "en" ? "ja" : "en"]];
    const wordsOf = (skill?: Skill): string[] => (skill ? [skill.name, skill.tree, ...skill.categories] : []);
    const names = (skills: Skill[]): string[] => skills.map((skill) => skill.name);
    this.tables = tables;
    this.catalogue = catalogue;
    this.language = language;
    this.skills = chosen.skills.map((skill, index) => ({
      ...skill,
      words: loosely([...wordsOf(skill), ...wordsOf(other.skills[index])].join("|")),
    }));
    this.charmTrees = chosen.charm_trees;
    this.gear = [...new Set(chosen.gear)];
    this.skillName = translator(names(chosen.skills), names(other.skills));
    this.treeName = translator(chosen.charm_trees, other.charm_trees);
    this.gearName = translator(chosen.gear, other.gear);
    this.#byName = new Map(this.skills.map((skill) => [skill.name, skill]));
  }

  skill(name: string): ListedSkill | undefined {
    return this.#byName.get(this.skillName(name));
  }

  /** Such as `Might +3, Edge -1`. */
  charmLabel({ skills }: Charm): string {
    return skills.map(([tree, points]) => `${this.treeName(tree)} ${signed(points)}`).join(", ") || t.noSkills;
  }
}
