// A replica of the armor page has its markup and styles, but no app and no search. It shows the browser's own share of the time.
import type { Page } from "@playwright/test";

export const markupOf = (page: Page): Promise<string> => page.locator(".app").evaluate((app) => app.outerHTML);

/** A document that looks like the page as it is now. */
export async function replicaOf(page: Page): Promise<string> {
  const styles = await page.evaluate(() =>
    [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n"),
  );
  const viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">';
  return `<!doctype html><html lang="en">${viewport}<style>${styles}</style><body>${await markupOf(page)}`;
}

/** In the replica: works out the changes that lead to this markup, and makes them when the address next changes. */
export function prepareChanges(markup: string): void {
  const changes: (() => void)[] = [];
  const compareAttributes = (old: Element, next: Element) => {
    for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
      const value = next.getAttribute(name);
      if (old.getAttribute(name) === value) continue;
      changes.push(() => (value === null ? old.removeAttribute(name) : old.setAttribute(name, value)));
    }
  };
  const compare = (old: ChildNode, next: ChildNode) => {
    if (old instanceof Text && next instanceof Text) {
      if (old.data !== next.data) changes.push(() => old.replaceData(0, old.length, next.data));
    } else if (!(old instanceof Element && next instanceof Element && old.tagName === next.tagName)) {
      changes.push(() => old.replaceWith(next));
    } else if (!old.matches(".found:nth-child(n + 3)")) {
      // The app too leaves the cards below the screen for a later frame.
      compareAttributes(old, next);
      for (const [place, child] of next.childNodes.entries()) {
        const twin = old.childNodes[place];
        twin ? compare(twin, child) : changes.push(() => old.append(child));
      }
      for (const spare of [...old.childNodes].slice(next.childNodes.length)) changes.push(() => spare.remove());
    }
  };
  const old = document.querySelector(".app");
  const next = document.createRange().createContextualFragment(markup).firstElementChild;
  if (!old || !next) throw new Error("this is no replica of the app");
  compare(old, next);
  const apply = () => {
    for (const change of changes) change();
  };
  addEventListener("hashchange", apply, { once: true });
}
