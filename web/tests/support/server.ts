import { type Plugin, preview } from "vite";

export interface Served {
  url: string;
  close(): Promise<void>;
}

/** Every test's browser caches the whole site, and compressing that anew would take much of the tests' time. */
const uncompressed: Plugin = {
  name: "uncompressed",
  configurePreviewServer({ middlewares }) {
    middlewares.use((request, _response, next) => {
      request.headers["accept-encoding"] = "identity";
      next();
    });
  },
};

/** Serves a folder on a free loopback port, under a sub-path. */
export async function serveFolder(folder: string): Promise<Served> {
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    appType: "mpa",
    plugins: [uncompressed],
    base: "/any/sub-path/",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, cors: true },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
