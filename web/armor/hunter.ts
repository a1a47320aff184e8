/** The parameters of a link that describe the player, and not the set that she is after. */
const HUNTER = [
  "gender",
  "hub",
  "village",
  "max_rarity",
  "region",
  "exclude",
  "allow_event",
  "allow_arena",
  "allow_forged",
  "allow_transcend",
  "allow_unlisted",
  "use_owned",
  "prefer_owned",
];

/** Those parameters, as text that is equal where they are. */
export const hunterOf = (params: URLSearchParams): string =>
  new URLSearchParams(HUNTER.flatMap((name) => params.getAll(name).map((value) => [name, value]))).toString();

/** The same search for another player. */
export function withHunter(params: URLSearchParams, hunter: string): URLSearchParams {
  return new URLSearchParams([
    ...[...params].filter(([name]) => !HUNTER.includes(name)),
    ...new URLSearchParams(hunter),
  ]);
}
