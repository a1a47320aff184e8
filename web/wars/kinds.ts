import type { VehicleType } from "./pkg/engine.js";

/** In the order of the engine's lists by type. */
export const KINDS: VehicleType[] = ["arrv", "fighter", "helicopter", "ifv", "tank"];
