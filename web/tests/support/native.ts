import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SITE = join(ROOT, "web/dist");
/** Real game data, which is not part of the repository. Tests that need it skip where it is absent. */
export const DATA = resolve(ROOT, "../shared/data");
export const hasData = existsSync(DATA);

export const BINARY = process.env.MINMAXER ?? join(ROOT, "target/debug/minmaxer");

/** Runs the command line, to compare the browser with. */
export function minmaxer(...args: string[]): { status: number | null; stdout: string; stderr: string } {
  const ran = spawnSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (ran.error) throw new Error(`${BINARY} did not run; \`cargo build\` makes it`, { cause: ran.error });
  return ran;
}

export function minmaxerJson(...args: string[]) {
  const { status, stdout, stderr } = minmaxer(...args, "--json");
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
