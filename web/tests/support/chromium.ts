import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (name: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** The program named by CHROMIUM, or the lightest Chromium on the search path, or else Playwright's own. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? onPath("chromium-headless-shell") ?? onPath("chromium") ?? onPath("google-chrome"),
  // No name resolves, so that nothing a test does can leave this machine.
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
};
