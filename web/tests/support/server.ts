import { type Plugin, preview } from "vite";

export interface Served {
  url: string;
  close(): Promise<void>;
}

/** Each test's browser fetches the engines afresh, and compressing them every time would slow the tests. */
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
