// The engine's types, of whichever family a game is.
import type * as engine from "./pkg/points.js";

export type PointsQuery = Required<engine.Query>;
export type LevelsQuery = Omit<Required<engine.LevelQuery>, "charms"> & { charms: Required<engine.LevelCharm>[] };
export type PointsCatalogue = engine.Catalogue<engine.Summary, PointsQuery, engine.SkillInfo>;
export type LevelsCatalogue = engine.Catalogue<engine.LevelSummary, LevelsQuery, engine.LevelSkill>;

export type Query = PointsQuery | LevelsQuery;
export type Catalogue = PointsCatalogue | LevelsCatalogue;
export type Charm = engine.Charm | Required<engine.LevelCharm>;
export type OwnPiece = engine.OwnPiece | engine.LevelPiece;
export type ArmorSet = engine.Set | engine.LevelSet;
export type Change = engine.Change | engine.LevelChange;
export type Found = engine.Found<engine.Answer | engine.LevelAnswer>;
export type Need = engine.CharmNeed | engine.LevelNeed;
export type Checked = engine.Checked | engine.LevelChecked;

/** What was read from a file, and the warnings about it. */
export type Read<T> = [T[], engine.InputError[]];

/** The fields of a query that say what the player has. They are stored by game, and a link may stand in for them. */
export interface Belongings extends Pick<LevelsQuery, "owned" | "decorations"> {
  charms: Charm[];
  pieces: OwnPiece[];
}
