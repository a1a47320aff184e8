import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** An error, and a notice that `stays`, wait to be closed. Others go by themselves. */
  kind?: "error" | "stays";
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

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function notifyError(error: unknown): void {
  notify({ kind: "error", text: messageOf(error) });
}
