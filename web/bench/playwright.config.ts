import { defineConfig } from "@playwright/test";
import { launchOptions } from "../tests/support/chromium.ts";

/** Playwright drives the benchmarks too. They print figures, and pass or fail only on wrong answers. */
export default defineConfig({
  testMatch: "*.bench.ts",
  workers: 1,
  reporter: "list",
  timeout: 0,
  expect: { timeout: 45_000 },
  use: { launchOptions, locale: "en-GB", viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
});
