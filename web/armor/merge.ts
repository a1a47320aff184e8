// Joins lists of what the player has, so that adding the same file or backup twice does no harm.
import type { OwnPiece } from "./types.ts";

const NUMBER = / #\d+$/;

/** Both lists, with each item as often as the list that has more of it. */
export function union<T>(present: T[], more: T[], identity: (item: T) => string = JSON.stringify): T[] {
  const spare = new Map<string, number>();
  for (const key of present.map((item) => identity(item))) spare.set(key, (spare.get(key) ?? 0) + 1);
  const isNew = (item: T): boolean => {
    const count = spare.get(identity(item)) ?? 0;
    spare.set(identity(item), count - 1);
    return count <= 0;
  };
  return [...present, ...more.filter(isNew)];
}

/** The same for equal pieces, in whatever order their fields are, and whatever number they were given here. */
function pieceKey({ name, ...figures }: OwnPiece): string {
  const wasUnnamed = figures.base && (!name || NUMBER.test(name));
  const fields = Object.entries(figures).sort(([one], [other]) => one.localeCompare(other));
  return JSON.stringify([wasUnnamed ? "" : name?.replace(NUMBER, ""), fields]);
}

/**
 * As `union`. A new piece whose name is missing or taken gets a number. The engine would name it by its place in the
 * list, and a pin or an exclusion would then pass to another piece when an earlier one is deleted.
 */
export function withPieces(
  present: OwnPiece[],
  more: OwnPiece[],
  nameOf: (base: string) => string = String,
): OwnPiece[] {
  const taken = new Set(present.map(({ name }) => name));
  const named = (piece: OwnPiece): OwnPiece => {
    const stem = piece.name?.replace(NUMBER, "") ?? nameOf(piece.base ?? "");
    let { name } = piece;
    for (let number = name ? 2 : 1; !name || taken.has(name); number++) name = `${stem} #${number}`;
    taken.add(name);
    return { ...piece, name };
  };
  return [...present, ...union(present, more, pieceKey).slice(present.length).map(named)];
}
