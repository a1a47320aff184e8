import { expect, type Page } from "@playwright/test";

export const battlefield = (page: Page) => page.getByRole("img", { name: "The battlefield" });
export const shownTick = async (page: Page) => Number(await battlefield(page).getAttribute("data-tick"));
export const expectTick = (page: Page, tick: number) =>
  expect(battlefield(page)).toHaveAttribute("data-tick", String(tick));
export const pixels = (page: Page) =>
  battlefield(page).evaluate((view) => [...view.querySelectorAll("canvas")].map((each) => each.toDataURL()).join());

export async function seek(page: Page, tick: number) {
  await page.getByRole("slider", { name: "Tick" }).fill(String(tick));
  await expectTick(page, tick);
}

export async function expectRepaint(page: Page, change: () => Promise<unknown>) {
  const before = await pixels(page);
  await change();
  await expect.poll(async () => (await pixels(page)) === before).toBe(false);
}
