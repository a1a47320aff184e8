import type { Page } from "@playwright/test";

/** Writes records as an earlier release left them. */
export function plant(page: Page, records: object) {
  return page.evaluate(async (records) => {
    const opening = indexedDB.open("minmaxer");
    opening.onupgradeneeded = () => opening.result.createObjectStore("records");
    await new Promise((opened) => opening.addEventListener("success", opened));
    const writing = opening.result.transaction("records", "readwrite");
    for (const [key, record] of Object.entries(records)) writing.objectStore("records").put(record, key);
    await new Promise((written) => writing.addEventListener("complete", written));
  }, records);
}
