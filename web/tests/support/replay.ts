import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

const STRIKE = 12;
/** How many reals follow an action, by its code. */
const REALS: Record<number, number> = { 1: 4, 3: 4, 5: 4, 9: 3, 10: 5, 11: 4, [STRIKE]: 2 };

/** The strikes that player 1 calls in a replay, read as docs/formats/wars.md lays the file out. */
export function strikesOf(path: string): { tick: number; x: number; y: number }[] {
  let rest = inflateSync(readFileSync(path).subarray(10)).subarray(26);
  const section = () => {
    const bytes = rest.subarray(4, 4 + rest.readUInt32LE());
    rest = rest.subarray(4 + bytes.length);
    return bytes;
  };
  const [_name, _settings, heads, reals] = [section(), section(), section(), section()];
  const strikes = [];
  for (let [head, real, tick] = [0, 0, 0]; head < heads.length; head += 7) {
    const code = heads.readUInt8(head + 2);
    tick += heads.readUInt16LE(head);
    if (code === STRIKE) strikes.push({ tick, x: reals.readDoubleLE(real), y: reals.readDoubleLE(real + 8) });
    real += 8 * (REALS[code] ?? 0);
  }
  return strikes;
}
