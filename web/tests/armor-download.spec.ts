// Downloads from a server that is busy or broken.
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { isBuiltIn } from "./support/armor.ts";
import { DATA, expect, hasData, test } from "./support/index.ts";
import { button } from "./support/locators.ts";

test.skip(!hasData, "the real tables are absent");
test.skip(() => isBuiltIn("mh3u"), "MH3U is built into this site, so it is not offered as a download");

type Refusal = { status: number; retryAfter?: string };

async function serve(answer: RequestListener) {
  const server = createServer(answer);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

/** Serves MH3U. `refuse` may give a refusal in place of its skills, and hears how often they have been asked for. */
async function serveMirror(refuse: (times: number) => Refusal | undefined) {
  const served: string[] = [];
  const askedForSkills: number[] = [];
  const headers = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "*",
  };
  const server = await serve(({ url = "" }, response) => {
    const path = decodeURIComponent(url.slice(1));
    const answer = (status: number, body?: Buffer) => response.writeHead(status, headers).end(body);
    const refusal = path === "skills.txt" && refuse(askedForSkills.push(Date.now()));
    if (refusal) {
      if (refusal.retryAfter) response.setHeader("Retry-After", refusal.retryAfter);
      return answer(refusal.status);
    }
    try {
      answer(200, readFileSync(join(DATA, "armor/mh3u", path)));
      served.push(path);
    } catch {
      answer(404);
    }
  });
  return { ...server, served, askedForSkills };
}

async function download(page: Page, mirror: string) {
  await button(page, "Get the tables").click();
  await page.getByRole("textbox", { name: "Mirror" }).fill(mirror);
  await button(page, "Download").click();
}

test("a download waits as long as a busy server asks, and goes on after a failure", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const busy = { status: 429, retryAfter: "3" };
  let failure: Refusal | undefined = { status: 500 };
  const { url, served, askedForSkills, close } = await serveMirror((times) => (times === 1 ? busy : failure));
  site.allow(url);
  await site.open("armor?game=mh3u&skill=Earplugs");
  await download(page, url);
  await expect(page.getByText("The server is busy")).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("skills.txt: could not be downloaded (500)");
  expect(askedForSkills[1] - askedForSkills[0]).toBeGreaterThanOrEqual(2990);

  failure = undefined;
  await page.reload();
  await download(page, url);
  await expect(page.getByRole("article").first()).toBeVisible();
  close();
  expect(served).toContain("head.txt");
  expect(served).toEqual([...new Set(served)]);
});

test("a busy server that names a time in the past gets the usual pause", { tag: "@desktop" }, async ({
  page,
  site,
}) => {
  const busy = { status: 429, retryAfter: "Sat, 01 Jan 2000 00:00:00 GMT" };
  const { url, askedForSkills, close } = await serveMirror((times) => (times === 1 ? busy : undefined));
  site.allow(url);
  await site.open("armor?game=mh3u&skill=Earplugs");
  await download(page, url);
  await expect(page.getByRole("article").first()).toBeVisible();
  close();
  expect(askedForSkills[1] - askedForSkills[0]).toBeGreaterThanOrEqual(1990);
});

for (const [status, retryAfter, requests, cause] of [
  [404, "0", 1, "the server has no such file"],
  [410, "0", 1, "the server has no such file"],
  [500, undefined, 3, "could not be downloaded (500)"],
  [403, "0", 6, "the server is busy; try again in 1 minute"],
  [503, "0", 6, "the server is busy; try again in 1 minute"],
  [429, "600", 1, "the server is busy; try again in 10 minutes"],
] as const) {
  test(`a download that keeps getting ${status} gives up, and says why`, { tag: "@desktop" }, async ({
    page,
    site,
  }) => {
    const { url, askedForSkills, close } = await serveMirror(() => ({ status, retryAfter }));
    site.allow(url);
    await site.open("armor?game=mh3u&skill=Earplugs");
    await download(page, url);
    await expect(page.getByRole("alert")).toContainText(`${url}/skills.txt: ${cause}`);
    close();
    expect(askedForSkills).toHaveLength(requests);
  });
}

for (const [fault, respond] of [
  ["is dropped", (_, response) => response.destroy()],
  [
    "breaks off within a file",
    (_, response) =>
      response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).write("a", () => response.destroy()),
  ],
] as [string, RequestListener][]) {
  test(`tables whose connection ${fault} name that as the cause`, { tag: "@desktop" }, async ({ page, site }) => {
    const { url, close } = await serve(respond);
    const cause = "the connection to the server failed; check that you are online";
    site.allow(url);
    await site.open("armor?game=mh3u&skill=Earplugs");
    await download(page, url);
    await expect(page.getByRole("alert")).toContainText(cause);

    if (isBuiltIn("mhgu")) {
      await page.route("**/*.zip", (route) => route.continue({ url }));
      await site.open("armor?game=mhgu&skill=Earplugs");
      await page.reload();
      await expect(page.getByRole("alert")).toContainText(`.zip: ${cause}`);
    }
    close();
  });
}
