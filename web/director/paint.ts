import type { Frame, Moment, RaidMap, RaidPlan } from "./pkg/engine.js";

export type Tile = [number, number];

const light = {
  wall: "#d9dce6",
  floor: "#ffffff",
  weight: "#ff8a1e",
  door: "#8a6238",
  exit: "#13904a",
  drawer: "#8a93a8",
  safe: "#c99700",
  player: "#7134c2",
  patrol: "#1f56d6",
  search: "#c22a9b",
  chase: "#d6202f",
  route: "#7d869c",
  label: "#4b5368",
};

export type Palette = typeof light;

export const PALETTES: Record<"light" | "dark", Palette> = {
  light,
  dark: {
    wall: "#0c0e15",
    floor: "#2c3244",
    weight: "#e8731a",
    door: "#c49a68",
    exit: "#4fd98a",
    drawer: "#98a0b5",
    safe: "#ffd23f",
    player: "#d2b5ff",
    patrol: "#74a4ff",
    search: "#ff8fdc",
    chase: "#ff6470",
    route: "#8c95ad",
    label: "#d5daea",
  },
};

/** The tiles across a close-up. */
const CLOSE_UP = 25;
/** The height of a room's name. */
const NAME_TILES = 1.3;
const FONT_PIXELS_PER_TILE = 20;

/** A square of the map, in tiles. */
export interface Window {
  left: number;
  top: number;
  side: number;
}

export interface Picture {
  map: RaidMap;
  plan: RaidPlan;
  /** Each room's weight. */
  weights: number[];
  moment: Moment;
  /** The frame, with everyone part of the way to where it has them. */
  frame: Frame;
  showsRoutes: boolean;
  showsAllGuards: boolean;
}

/** The least square around the floor. */
export function wholeOf({ tiles }: RaidMap): Window {
  const rows = tiles.flatMap((row, y) =>
    /[^#]/.test(row) ? [{ y, from: row.search(/[^#]/), to: row.search(/#*$/) }] : [],
  );
  const left = Math.min(...rows.map(({ from }) => from));
  const right = Math.max(...rows.map(({ to }) => to));
  const top = rows[0]?.y ?? 0;
  const bottom = (rows.at(-1)?.y ?? 0) + 1;
  const side = Math.max(right - left, bottom - top) + 3;
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

/** A window on part of the whole, as nearly centred on a place as the whole's edges allow. */
export function closeUp(whole: Window, [x, y]: Tile): Window {
  const side = Math.min(CLOSE_UP, whole.side);
  const start = (at: number, from: number): number =>
    Math.max(from, Math.min(at + 0.5 - side / 2, from + whole.side - side));
  return { left: start(x, whole.left), top: start(y, whole.top), side };
}

/** A frame with the player and the guards a share of the way from where they were. */
export function between(before: Frame, frame: Frame, share: number): Frame {
  const mix = (from: Tile, [x, y]: Tile): Tile => [from[0] + (x - from[0]) * share, from[1] + (y - from[1]) * share];
  return {
    ...frame,
    player: { ...frame.player, at: mix(before.player.at, frame.player.at) },
    guards: frame.guards.map((guard, index) => ({ ...guard, at: mix(before.guards[index]?.at ?? guard.at, guard.at) })),
  };
}

/** Draws a raid on a context whose unit is the tile. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #palette: Palette;

  constructor(context: CanvasRenderingContext2D, palette: Palette) {
    this.#context = context;
    this.#palette = palette;
  }

  paint(picture: Picture): void {
    this.#rooms(picture);
    const isShown = (index: number): boolean =>
      picture.showsAllGuards || Boolean(picture.frame.ending) || picture.frame.guards[index]?.noticed === true;
    picture.frame.guards.forEach(({ state }, index) => {
      const watched = (isShown(index) && picture.moment.watched[index]) || [];
      // Over a room's weight, the tint alone would be the grey of a wall.
      this.#tiles(watched, this.#palette.floor);
      this.#tiles(watched, this.#palette[state], 0.42);
    });
    this.#things(picture);
    if (picture.showsRoutes) this.#routes(picture);
    this.#names(picture);
    picture.frame.guards.forEach(({ at, facing, state }, index) => {
      if (isShown(index)) this.#guard(at, facing, this.#palette[state]);
    });
    this.#player(picture);
  }

  #ink(colour: string, opacity = 1, lineWidth = 0.2): CanvasRenderingContext2D {
    this.#context.beginPath();
    return Object.assign(this.#context, { fillStyle: colour, strokeStyle: colour, globalAlpha: opacity, lineWidth });
  }

  /** One path for all, so that no seams show between tiles. */
  #tiles(tiles: Tile[], colour: string, opacity = 1, size = 1): void {
    const context = this.#ink(colour, opacity);
    for (const [x, y] of tiles) context.rect(x + (1 - size) / 2, y + (1 - size) / 2, size, size);
    context.fill();
  }

  #ring([x, y]: Tile, radius: number, share = 1): CanvasRenderingContext2D {
    this.#context.arc(x + 0.5, y + 0.5, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
    return this.#context;
  }

  #rooms({ map, weights }: Picture): void {
    const floor: Tile[] = [];
    const rooms: Tile[][] = weights.map(() => []);
    map.tiles.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) {
        if (row[x] === "#") continue;
        floor.push([x, y]);
        rooms[map.room_at[y]?.[x] ?? -1]?.push([x, y]);
      }
    });
    this.#tiles(floor, this.#palette.floor);
    const heaviest = Math.max(...weights);
    weights.forEach((weight, room) => {
      if (weight > 0) this.#tiles(rooms[room] ?? [], this.#palette.weight, (0.55 * weight) / heaviest);
    });
  }

  #things({ map, frame }: Picture): void {
    const { safe, drawer, exit } = this.#palette;
    const doors = map.tiles.flatMap((row, y) => [...row.matchAll(/\+/g)].map(({ index }): Tile => [index, y]));
    const isShut = ([x, y]: Tile): boolean => !frame.open_doors.some((door) => door[0] === x && door[1] === y);
    this.#tiles(doors.filter(isShut), this.#palette.door);
    this.#tiles(frame.open_doors, this.#palette.door, 0.25);
    map.containers.forEach((container, index) => {
      const opacity = frame.finished.includes(index) ? 0.2 : 1;
      this.#tiles([container.at], container.safe ? safe : drawer, opacity, container.safe ? 0.9 : 0.65);
    });
    this.#tiles(frame.dropped, safe, 1, 0.3);
    this.#tiles([map.exit], exit, 0.3, 2);
    this.#ink(exit).strokeRect(map.exit[0] - 0.5, map.exit[1] - 0.5, 2, 2);
  }

  /** The ids by which the director's reasons and routes name the rooms. */
  #names({ map }: Picture): void {
    const context = this.#ink(this.#palette.label);
    // Browsers enlarge a font of a pixel or two, so the text is set large and scaled down.
    context.save();
    context.scale(1 / FONT_PIXELS_PER_TILE, 1 / FONT_PIXELS_PER_TILE);
    context.font = `600 ${NAME_TILES * FONT_PIXELS_PER_TILE}px system-ui, sans-serif`;
    context.textAlign = "center";
    for (const { id, at } of map.rooms) {
      context.fillText(id, (at[0] + 0.5) * FONT_PIXELS_PER_TILE, (at[1] - 0.2) * FONT_PIXELS_PER_TILE);
    }
    context.restore();
  }

  /** The stops of each round, joined in order. Guards find their own way between them. */
  #routes({ map, plan }: Picture): void {
    map.routes.forEach((stops, index) => {
      const colour = plan.guards[index]?.adapted ? this.#palette.patrol : this.#palette.route;
      const context = this.#ink(colour, 0.75, 0.16);
      context.setLineDash([0.5, 0.4]);
      for (const [x, y] of stops) context.lineTo(x + 0.5, y + 0.5);
      if (stops.length > 2) context.closePath();
      context.stroke();
      context.setLineDash([]);
      for (const stop of stops) {
        context.beginPath();
        this.#ring(stop, 0.45).stroke();
      }
    });
  }

  #guard([x, y]: Tile, [dx, dy]: Tile, colour: string): void {
    const context = this.#ink(colour);
    const angle = Math.atan2(dy, dx);
    context.arc(x + 0.5, y + 0.5, 0.65, angle + 0.9, angle - 0.9);
    context.lineTo(x + 0.5 + 1.25 * Math.cos(angle), y + 0.5 + 1.25 * Math.sin(angle));
    context.fill();
  }

  #player({ frame: { player }, moment: { goal } }: Picture): void {
    const { player: colour, floor, chase, safe } = this.#palette;
    const radius = player.gait === "crouch" ? 0.5 : 0.7;
    this.#ink(colour, 0.8);
    if (goal) this.#ring(goal, 0.8).stroke();
    this.#ink(player.seen ? chase : floor);
    this.#ring(player.at, radius + 0.2).fill();
    this.#ink(colour);
    this.#ring(player.at, radius).fill();
    this.#ink(safe, 1, 0.35);
    if (player.work) this.#ring(player.at, 1.2, player.work).stroke();
  }
}
