import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import { ROOT, SITE } from "../tests/support/native.ts";
import { serveFolder } from "../tests/support/server.ts";

const PATIENCE_MS = 90_000;

export interface Options {
  engine: keyof typeof ENGINES;
}

const firefox = (binary?: string) => ({
  command: (port: number) => ["geckodriver", "--host", "127.0.0.1", "--port", `${port}`, "--websocket-port", "0"],
  capabilities: { browserName: "firefox", "moz:firefoxOptions": { binary, args: ["-headless"] } },
});

const ENGINES = {
  firefox: firefox(),
  "oldest-firefox": firefox(join(ROOT, "target/tools/oldest-firefox/bin/FirefoxApp/firefox")),
  webkit: {
    command: (port: number) => [
      "xvfb-run",
      "--auto-servernum",
      "WebKitWebDriver",
      "--host=127.0.0.1",
      `--port=${port}`,
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class App {
  constructor(
    readonly driver: WebDriver,
    readonly url: string,
  ) {}

  async open(route: string) {
    await this.driver.get("about:blank");
    await this.driver.get(`${this.url}#/${route}`);
  }

  find(selector: string) {
    return this.driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
  }

  /** The text, or else one attribute, of each element that a selector finds. */
  read(selector: string, attribute?: string): Promise<string[]> {
    return this.driver.executeScript(
      (selector: string, attribute?: string) =>
        [...document.querySelectorAll(selector)].map((each) =>
          attribute ? each.getAttribute(attribute) : each.textContent,
        ),
      selector,
      attribute,
    );
  }

  /** Clicks the button or label that has this name. */
  async press(name: string) {
    const path = `//*[self::button or self::label][not(@disabled)][normalize-space()="${name}" or @aria-label="${name}"]`;
    await expect(async () => {
      const control = await this.driver.findElement(By.xpath(path));
      await this.driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", control);
      await control.click();
    }).toPass({ timeout: PATIENCE_MS });
  }

  /** Presses a button that asks for a file, and answers in place of the system's dialog. */
  async pick(name: string, path: string) {
    await this.driver.executeScript("HTMLInputElement.prototype.click = () => {}");
    await this.press(name);
    await (await this.find("input[type=file]")).sendKeys(path);
  }
}

export const test = base.extend<{ app: App }, Options & { driver: WebDriver }>({
  engine: ["firefox", { option: true, scope: "worker" }],
  driver: [
    async ({ engine }, use) => {
      const port = await freePort();
      const home = mkdtempSync(join(tmpdir(), "minmaxer-browser-"));
      const [program, ...args] = ENGINES[engine].command(port);
      const env = { ...process.env, HOME: home, LANG: "en_GB.UTF-8", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
      // It leads a group of its own, so that the browser and the virtual screen end with it.
      const server = spawn(program, args, { env, detached: true, stdio: "ignore" });
      await once(server, "spawn");
      try {
        const address = `http://127.0.0.1:${port}`;
        await expect(() => fetch(`${address}/status`)).toPass({ timeout: PATIENCE_MS });
        const driver = await new Builder().usingServer(address).withCapabilities(ENGINES[engine].capabilities).build();
        await use(driver);
        await driver.quit();
      } finally {
        if (server.pid) process.kill(-server.pid);
        await once(server, "exit");
        rmSync(home, { recursive: true, force: true, maxRetries: 5 });
      }
    },
    { scope: "worker", timeout: 2 * PATIENCE_MS },
  ],
  // Each test has a port of its own, and with it an empty storage.
  app: async ({ driver }, use, info) => {
    const server = await serveFolder(SITE);
    const app = new App(driver, server.url);
    await use(app);
    // WebKit may never answer a request for a screenshot.
    if (info.status !== "passed") writeFileSync(info.outputPath("page.html"), await driver.getPageSource());
    expect(await app.read("[role=alert]")).not.toContainEqual(expect.stringMatching(/\S/));
    await server.close();
  },
});
