// The engine's types, of whichever family a game is.
import type * as engine from "./pkg/engine.js";

export type PointsQuery = Required<engine.Query>;

export type Query = PointsQuery;
export type Charm = engine.Charm;
export type OwnPiece = engine.OwnPiece;
export type ArmorSet = engine.Set;
export type Change = engine.Change;
export type Found = engine.PointsFound;
export type Catalogue = engine.PointsCatalogue;
export type Skill = engine.SkillInfo;
export type Needs = engine.CharmNeeds;
export type Checked = engine.Checked;

/** The fields of a query that say what the player has. They are stored by game, and a link may stand in for them. */
export type Belongings = Pick<Query, "charms" | "pieces" | "owned">;
