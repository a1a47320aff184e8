import { signal } from "@preact/signals";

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

/** Changes the address without adding a step to the history. */
export function replaceRoute(page: string, params: Params): void {
  route.value = { page, params: new URLSearchParams(params) };
  try {
    history.replaceState(null, "", link(page, params));
  } catch {
    // Safari refuses more than 100 changes in ten seconds. The next one catches up.
  }
}
