import { offer, report } from "../shell/worker.ts";
import type { Persona } from "./formats.ts";
import type { Aim, Comparison, Moment, Overview, Script, Steering } from "./pkg/engine.js";
import init, { defaultConfig, evaluate, readConfig, Session } from "./pkg/engine.js";

/** A person's campaign and a persona's are kept side by side. */
export type Seat = "play" | "watch";

/** A step, with the overview if that may have changed. */
export interface Update {
  moment: Moment;
  overview?: Overview;
}

const sessions = new Map<Seat, Session>();

function sessionAt(seat: Seat): Session {
  const session = sessions.get(seat);
  if (!session) throw new Error("no campaign is open");
  return session;
}

function change(seat: Seat, act: (session: Session) => void): Required<Update> {
  const session = sessionAt(seat);
  act(session);
  return { moment: session.moment(), overview: session.overview() };
}

const api = {
  defaultConfig: (): string => defaultConfig(),
  readConfig: (name: string, bytes: Uint8Array): string => readConfig(name, bytes),
  evaluate: (config: string, campaigns: number, seed: number): Comparison => evaluate(config, campaigns, seed, report),

  open(seat: Seat, script: Script, persona?: Persona): Required<Update> {
    const session = new Session(script, persona);
    sessions.get(seat)?.free();
    sessions.set(seat, session);
    return { moment: session.moment(), overview: session.overview() };
  },
  raid: (seat: Seat, location: string): Update => change(seat, (session) => session.raid(location)),
  buy: (seat: Seat, kind: string): Update => change(seat, (session) => session.buy(kind)),
  skip: (seat: Seat, raids: number): Update => change(seat, (session) => session.skip(raids)),
  aim: (seat: Seat, aim: Aim): Update => change(seat, (session) => session.aim(aim)),
  script: (seat: Seat): Script => sessionAt(seat).script(),

  step(seat: Seat, steps: number, steering: Steering): Update {
    const session = sessionAt(seat);
    session.step(steps, steering);
    const moment = session.moment();
    const isMidRaid = moment.frame && moment.frame.t > 0 && !moment.frame.ending;
    return { moment, overview: isMidRaid ? undefined : session.overview() };
  },
};

export type Api = typeof api;
offer(init, api);
