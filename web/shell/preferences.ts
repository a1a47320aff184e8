import { computed, effect, type Signal, signal } from "@preact/signals";

/** One of a few choices, remembered where the browser allows it. */
export function preference<T extends string>(name: string, choices: readonly T[], initial: T): Signal<T> {
  const key = `minmaxer/1/${name}`;
  const choice = signal(initial);
  try {
    choice.value = choices.find((each) => each === localStorage.getItem(key)) ?? initial;
  } catch {
    return choice;
  }
  let stored = choice.peek();
  choice.subscribe((value) => {
    try {
      if (value !== stored) localStorage.setItem(key, value);
      stored = value;
    } catch {
      // The choice still holds for this visit, and the shelves report full storage.
    }
  });
  return choice;
}

export const language = preference("language", ["en", "ja"], navigator.language.startsWith("ja") ? "ja" : "en");
export const themeChoice = preference("theme", ["system", "light", "dark"], "system");

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

/** The theme in force. A canvas reads this so that it is drawn again when the theme changes. */
export const theme = computed(() => {
  if (themeChoice.value !== "system") return themeChoice.value;
  return systemIsDark.value ? "dark" : "light";
});

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});
