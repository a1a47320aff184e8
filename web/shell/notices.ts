import { signal } from "@preact/signals";
import { messageOf } from "./wording.ts";

export { messageOf };

export interface Notice {
  text: string;
  /** An error goes with the player's next step, and a notice that `stays` waits to be closed. Others go by themselves. */
  kind?: "error" | "stays";
  /** Names a cause that no step of the player's removes. Such an error stays until `resolved` is called with it. */
  cause?: string;
  actions?: { label: string; run(): void }[];
}

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

/** Shows a message at the foot of the screen. A passing one replaces the passing one before it. */
export function notify(notice: Notice): void {
  const others = notices.peek().filter((each) => each.text !== notice.text && (each.kind || notice.kind));
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  if (!notice.kind) setTimeout(() => dismiss(notice), SHOWN_MS);
}

export function resolved(cause: string): void {
  for (const notice of notices.peek()) if (notice.cause === cause) dismiss(notice);
}

/** An error is about the last thing that the player did. If her next try fails too, it is shown again. */
export function clearErrorsOnNextStep(): void {
  const clear = ({ type, target }: Event): void => {
    const element = target instanceof Element ? target : undefined;
    if (element?.closest(".notice") || (type === "click" && !element?.closest("button, a"))) return;
    for (const notice of notices.peek()) if (notice.kind === "error" && !notice.cause) dismiss(notice);
  };
  for (const type of ["click", "change", "submit", "drop", "hashchange"]) addEventListener(type, clear, true);
}

export function notifyError(error: unknown): void {
  notify({ kind: "error", text: messageOf(error) });
}
