import { spawnSync } from "node:child_process";
import { BINARY } from "../tests/support/native.ts";

/** A time by the clock, and the processor time within it, which other work on the machine inflates far less. */
export interface Time {
  clock: number;
  cpu: number;
}

/** All the cases, or two of them if `TRIAL` is set. A trial only shows that the benchmarks still fit the app. */
export function cases<Case>(all: Case[]): Case[] {
  return process.env.TRIAL ? all.slice(0, 2) : all;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)] ?? Number.NaN;
}

export function spread(milliseconds: number[]): string {
  const [median, most, worst] = [0.5, 0.9, 1].map((share) => quantile(milliseconds, share).toFixed(1));
  return `median ${median} ms, 90% ${most} ms, worst ${worst} ms, of ${milliseconds.length}`;
}

/** The seconds that the binary takes over some command lines, with what it printed. */
export function natively(commands: string[][]): Time & { output: string } {
  const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  const script = commands.map((words) => [BINARY, ...words].map(quoted).join(" ")).join("\n");
  const ran = spawnSync("bash", ["-ec", `TIMEFORMAT='%3R %3U %3S'; time {\n${script}\n}`], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  if (ran.status !== 0) throw new Error(ran.stderr);
  const [clock = 0, user = 0, system = 0] = ran.stderr.trim().split("\n").at(-1)?.split(" ").map(Number) ?? [];
  return { clock, cpu: user + system, output: ran.stdout };
}

export function best(times: Time[]): Time {
  return { clock: Math.min(...times.map(({ clock }) => clock)), cpu: Math.min(...times.map(({ cpu }) => cpu)) };
}

export function printBeside(work: string, browser: Time, native: Time): void {
  const ratio = (kind: keyof Time) => (browser[kind] / native[kind]).toFixed(2);
  const seconds = `browser ${browser.clock.toFixed(2)} s, native ${native.clock.toFixed(2)} s`;
  console.log(`${work}: ${seconds}, ratio ${ratio("clock")} (by processor time ${ratio("cpu")})`);
}
