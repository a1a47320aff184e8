import type { Signal } from "@preact/signals";
import { ChevronsRight, DoorOpen, Hand, KeyRound, Pause, Play, SkipForward } from "lucide-preact";
import type { VNode } from "preact";
import { grouped } from "../shell/numbers.ts";
import { Button, IconButton } from "../shell/ui/buttons.tsx";
import { Segmented } from "../shell/ui/fields.tsx";
import type { Run } from "./run.ts";
import { t, word } from "./strings.ts";

const SPEEDS = { play: [1, 2, 4], watch: [1, 2, 4, 8, 16, 64] };
const MOST_VIGILANCE = 5;

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function Vigilance({ value }: { value: number }): VNode {
  return (
    <span class="vigilance" role="img" aria-label={`${t.vigilance} ${value}`} title={`${t.vigilance} ${value}`}>
      {Array.from({ length: MOST_VIGILANCE }, (_, index) => (
        <i key={index} class={index < value ? "lit" : ""} />
      ))}
    </span>
  );
}

/** The state of the raid, over the map. */
export function Readout({ run }: { run: Run }): VNode | null {
  const { frame } = run.moment.value;
  const { map } = run.overview.value;
  if (!frame || !map) return null;
  const { player, countdown, ending } = frame;
  const wait = map.guards_due - frame.t;
  return (
    <div class="readout row">
      <span class="badge clock">{clock(frame.t)}</span>
      <span class="badge bag">{t.bag(grouped(Math.round(player.carried)), player.free_litres)}</span>
      {!ending && frame.guards.length === 0 && wait > 0 && <span class="badge">{t.guardsIn(clock(wait))}</span>}
      {!ending && typeof countdown === "number" && <span class="badge bad">{t.alarm(clock(countdown))}</span>}
      {!ending && frame.guards.length > 0 && frame.directive !== "hold" && (
        <span class="badge warn">{t.directives[frame.directive]}</span>
      )}
      <span role="status">
        {ending && <span class={`badge ${ending === "exit" ? "good" : "bad"}`}>{t.endings[ending]}</span>}
      </span>
    </div>
  );
}

export function Speed({ speeds, speed }: { speeds: number[]; speed: Signal<number> }): VNode {
  const choose = (event: { currentTarget: HTMLSelectElement }): void => {
    speed.value = Number(event.currentTarget.value);
  };
  return (
    <select aria-label={t.speed} value={speed.value} onChange={choose}>
      {speeds.map((each) => (
        <option key={each} value={each}>
          {each}×
        </option>
      ))}
    </select>
  );
}

/** The buttons for passing time, and for a person those for acting. */
export function Controls({ run }: { run: Run }): VNode {
  const playing = run.playing.value;
  const { raids, length } = run.overview.value;
  const disabled = !run.canPlay;
  return (
    <div class="row controls">
      <IconButton
        class="icon primary"
        icon={playing ? Pause : Play}
        label={playing ? t.pause : t.play}
        disabled={disabled}
        data-repeats
        onClick={() => run.toggle()}
      />
      {run.seat === "play" ? (
        <>
          <Button icon={KeyRound} onClick={() => run.aim("loot")}>
            {t.loot}
          </Button>
          <Button icon={Hand} onClick={() => run.aim("stop")}>
            {t.stop}
          </Button>
          <Button icon={DoorOpen} onClick={() => run.aim("exit")}>
            {t.leave}
          </Button>
          <Segmented
            label={t.gait}
            choices={t.gaits}
            value={run.gait.value}
            onChange={(gait) => {
              run.gait.value = gait;
            }}
          />
        </>
      ) : (
        <>
          <Button icon={SkipForward} disabled={disabled} onClick={() => run.skipTo(raids.length + 1)}>
            {t.finishRaid}
          </Button>
          <Button icon={ChevronsRight} disabled={disabled} onClick={() => run.skipTo(length)}>
            {t.finishAll}
          </Button>
        </>
      )}
      <Speed speeds={SPEEDS[run.seat]} speed={run.speed} />
    </div>
  );
}

/** How wary each location is. Between a person's raids, they pick the next one here, and shop. */
export function Locations({ run }: { run: Run }): VNode {
  const { locations, upgrades, stock, raids, length } = run.overview.value;
  const isChoosing = run.seat === "play" && !run.canPlay && raids.length < length;
  const Item = isChoosing ? "button" : "div";
  return (
    <>
      {isChoosing && <h3>{t.chooseRaid}</h3>}
      <div class="locations small">
        {locations.map(({ name, vigilance, guards }) => (
          <Item key={name} onClick={isChoosing ? () => run.raid(name) : undefined}>
            <span>{word(name)}</span>
            <Vigilance value={vigilance} />
            {isChoosing && <span class="muted">{t.guards(guards)}</span>}
          </Item>
        ))}
      </div>
      {isChoosing && (
        <details>
          <summary>{t.upgrades}</summary>
          <p class="small muted">{t.aboutUpgrades}</p>
          <div class="locations upgrades small">
            {upgrades.map(({ kind, level, price }) => (
              <Button key={kind} disabled={price > stock} onClick={() => run.buy(kind)}>
                <b>
                  {word(kind)} {level} · {grouped(price)}
                </b>
                <span>{t.effects[kind]}</span>
              </Button>
            ))}
          </div>
        </details>
      )}
    </>
  );
}
