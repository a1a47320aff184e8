import { existsSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { TOOLS } from "./shell/tools.ts";

/** Provides `virtual:tools`: a lazy import for each tool that this build includes. */
function includedTools(): Plugin {
  const wanted = process.env.MINMAXER_TOOLS?.split(",") ?? TOOLS;
  const entries = TOOLS.filter((tool) => wanted.includes(tool) && existsSync(`${tool}/index.tsx`)).map(
    (tool) => `${tool}: () => import("/${tool}/index.tsx")`,
  );
  return {
    name: "included-tools",
    resolveId: (id) => (id === "virtual:tools" ? "\0tools" : null),
    load: (id) => (id === "\0tools" ? `export default { ${entries.join(", ")} };` : null),
  };
}

/** Lets the built page run only its own code, whatever a file or a link holds. */
function contentSecurityPolicy(): Plugin {
  const content = [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "media-src blob:",
    "object-src 'none'",
    "base-uri 'none'",
    // The armor tables come from their publisher, or from a mirror that the player names.
    "connect-src 'self' https: http://127.0.0.1:* http://localhost:*",
  ].join("; ");
  return {
    name: "content-security-policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}

export default defineConfig({
  base: "./",
  // Safari 16.4 is the first with WebAssembly's vector instructions.
  build: { target: ["safari16.4", "chrome111", "firefox115"], assetsInlineLimit: 0 },
  worker: { format: "es" },
  server: { host: "127.0.0.1" },
  plugins: [
    includedTools(),
    contentSecurityPolicy(),
    VitePWA({
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*"],
        globIgnores: ["manifest.webmanifest", "icon*"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
      },
      manifest: {
        name: "minmaxer",
        short_name: "minmaxer",
        description: "Four game tools that run in your browser, on a phone and offline.",
        display: "standalone",
        theme_color: "#1b2030",
        background_color: "#1b2030",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "any maskable" },
        ],
      },
    }),
  ],
});
