import { computed, signal } from "@preact/signals";

/** An address of the form `#/page?name=value`. It is all in the fragment, so the site works under any path. */
export interface Route {
  page: string;
  params: URLSearchParams;
}

function current(): Route {
  const [, page = "", query] = /^#?\/?([^?/]*)\/?(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { page, params: new URLSearchParams(query) };
}

export const route = signal(current());

addEventListener("hashchange", () => {
  route.value = current();
});

type Params = URLSearchParams | Record<string, string>;

export function link(page: string, params: Params = {}): string {
  const query = new URLSearchParams(params).toString();
  return `#/${page}${query && `?${query}`}`;
}

function go(method: "pushState" | "replaceState", page: string, params: URLSearchParams): void {
  route.value = { page, params };
  try {
    history[method](null, "", link(page, params));
  } catch {
    // Safari refuses more than 100 changes in ten seconds. The next one catches up.
  }
}

/** Changes the address without adding a step to the history. The open tab stays, unless `params` names another. */
export function replaceRoute(page: string, params: Params): void {
  const next = new URLSearchParams(params);
  const tab = route.peek().params.get("tab");
  if (tab && page === route.peek().page && !next.has("tab")) next.set("tab", tab);
  go("replaceState", page, next);
}

const tabInAddress = computed(() => route.value.params.get("tab"));

/** A page's open tab, and a way to open another. It is in the address, so Back and reloading keep it. */
export function openTab<T extends string>(tabs: readonly T[], initial: NoInfer<T>): [T, (tab: T) => void] {
  const open = tabs.find((tab) => tab === tabInAddress.value) ?? initial;
  const show = (tab: T): void => {
    const { page, params } = route.peek();
    if (tab === (params.get("tab") ?? initial)) return;
    const next = new URLSearchParams(params);
    tab === initial ? next.delete("tab") : next.set("tab", tab);
    go("pushState", page, next);
  };
  return [open, show];
}
