import type { VNode } from "preact";
import { theme } from "../shell/preferences.ts";
import { CLOUD_PATH, RAIN_PATH } from "./paint/ground.ts";
import { PALETTES } from "./paint/palette.ts";
import { CENTRE_PATH, FACTORY_PATH } from "./paint/scene.ts";
import { SHAPES } from "./paint/vehicles.ts";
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
  const cell = (ground: number, weather = 0): VNode => (
    <svg class="glyph cell" viewBox="0 0 1 1" aria-hidden="true">
      <rect width={1} height={1} fill={terrain[ground]} />
      {weather > 0 && <path d={CLOUD_PATH} fill={cloud} />}
      {weather > 1 && <path d={RAIN_PATH} stroke={rain} stroke-width={0.05} />}
    </svg>
  );
  const marks = [
    ...SHAPES.map((path, kind) => <Glyph key={path} path={path} colour={vehicles[kind]} />),
    ...[FACTORY_PATH, CENTRE_PATH].map((path) => <Glyph key={path} path={path} colour={neutral} />),
    ...[cell(1), cell(2), cell(0, 1), cell(0, 2)],
  ];
  return (
    <>
      <ul class="plain row small legend">
        {[...t.kinds, ...t.features].map((name, index) => (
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
