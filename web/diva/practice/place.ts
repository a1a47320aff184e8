import { type Place, places } from "../shelves.ts";

/** The run-up to a decision that is skipped to, and the length of its countdown bar. */
export const RUN_UP_SECONDS = 3;

export const placeOf = (id: string): Place => places.items?.get(id) ?? { time: 0, speed: 1 };

/** Has practice on a chart start a little before a time. */
export function practiseFrom(id: string, { time, loop }: Omit<Place, "speed">): void {
  places.put(id, { ...placeOf(id), time: Math.max(0, time - RUN_UP_SECONDS), loop });
}
