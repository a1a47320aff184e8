import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.ts";

export default defineConfig({
  testDir: "tests",
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { launchOptions, locale: "en-GB", actionTimeout: 45_000, reducedMotion: "reduce" },
  projects: [
    // A test tagged @desktop does not depend on the size of the screen, so once is enough.
    {
      name: "phone",
      grepInvert: /@desktop/,
      use: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
    },
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
  ],
});
