/** The engine counts time in units of 10 µs and in frames. The page counts it in seconds. */
const UNITS_PER_SECOND = 100_000;
export const FRAMES_PER_SECOND = 60;

export const toSeconds = (units: number): number => units / UNITS_PER_SECOND;
export const toUnits = (seconds: number): number => Math.round(Math.max(0, seconds) * UNITS_PER_SECOND);

export const inSeconds = <T extends { time: number }>(item: T): T => ({ ...item, time: toSeconds(item.time) });
export const inUnits = <T extends { time: number }>(item: T): T => ({ ...item, time: toUnits(item.time) });

/** `m:ss.cc`, rounded down as on the command line. */
export function clock(seconds: number): string {
  const hundredths = Math.floor(Math.max(0, seconds) * 100 + 1e-6);
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, "0");
  return `${Math.floor(hundredths / 6000)}:${pad((hundredths / 100) % 60)}.${pad(hundredths % 100)}`;
}
