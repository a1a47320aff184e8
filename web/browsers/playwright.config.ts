import { defineConfig } from "@playwright/test";
import type { Options } from "./browser.ts";

/** Playwright only runs these tests. It cannot drive the system's Firefox and WebKit, so WebDriver does. */
export default defineConfig<Options>({
  testMatch: "*.spec.ts",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 90_000 },
  projects: [
    { name: "firefox", use: { engine: "firefox" } },
    { name: "oldest-firefox", use: { engine: "oldest-firefox" } },
    { name: "webkit", use: { engine: "webkit" } },
  ],
});
