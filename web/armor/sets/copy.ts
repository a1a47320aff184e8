import { notify } from "../../shell/notices.ts";
import { t } from "../strings.ts";

/** Puts text on the clipboard and says `done`, or else shows it to be copied by hand. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: done });
  } catch {
    prompt(t.copyThis, text);
  }
}
