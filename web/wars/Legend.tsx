import type { VNode } from "preact";
import { theme } from "../shell/preferences.ts";
import { KINDS } from "./kinds.ts";
import { CLOUD_PATH, RAIN_PATH } from "./paint/ground.ts";
import { PALETTES } from "./paint/palette.ts";
import { CENTRE_PATH, FACTORY_PATH } from "./paint/scene.ts";
import { SHAPES } from "./paint/vehicles.ts";
import type { Terrain, Weather } from "./pkg/engine.js";
import { t } from "./strings.ts";

export function Glyph({ path, colour }: { path?: string; colour?: string }): VNode {
  return (
    <svg class="glyph" viewBox="-1 -1 2 2" aria-hidden="true">
      <path d={path} fill={colour} />
    </svg>
  );
}

export function Legend(): VNode {
  const { vehicles, neutral, terrain, cloud, rain } = PALETTES[theme.value];
  const cell = (ground: Terrain, weather: Weather = "clear"): VNode => (
    <svg class="glyph cell" viewBox="0 0 1 1" aria-hidden="true">
      <rect width={1} height={1} fill={terrain[ground]} />
      {weather !== "clear" && <path d={CLOUD_PATH} fill={cloud} />}
      {weather === "rain" && <path d={RAIN_PATH} stroke={rain} stroke-width={0.05} />}
    </svg>
  );
  const marks = [
    ...SHAPES.map((path, kind) => <Glyph key={path} path={path} colour={vehicles[kind]} />),
    ...[FACTORY_PATH, CENTRE_PATH].map((path) => <Glyph key={path} path={path} colour={neutral} />),
    ...[cell("swamp"), cell("forest"), cell("plain", "cloud"), cell("plain", "rain")],
  ];
  return (
    <>
      <ul class="plain row small legend">
        {[...KINDS.map((kind) => t.kinds[kind]), ...t.features].map((name, index) => (
          <li key={name}>
            {marks[index]} {name}
          </li>
        ))}
      </ul>
      <p class="small muted">{t.marks}</p>
      <p class="small muted">{t.keys}</p>
    </>
  );
}
