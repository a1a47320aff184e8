import { signal } from "@preact/signals";

export const GAME_LAYERS = ["terrain", "weather", "selections", "orders"] as const;
/** The bot draws on layers of these names too, so one switch serves its thoughts and its drawings. */
export const THOUGHT_LAYERS = ["squads", "clusters", "beliefs", "candidates"] as const;

export const isThoughtLayer = (name: string): boolean => THOUGHT_LAYERS.some((layer) => layer === name);

/** The switch for a layer of a drawings file, which may have any name. */
export const drawnLayer = (name: string): string => (isThoughtLayer(name) ? name : `drawn ${name}`);

export const hiddenLayers = signal<ReadonlySet<string>>(new Set());

export function showLayer(layer: string, shown: boolean): void {
  const others = [...hiddenLayers.peek()].filter((each) => each !== layer);
  hiddenLayers.value = new Set(shown ? others : [...others, layer]);
}
