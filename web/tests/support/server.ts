import { preview } from "vite";

export interface Served {
  url: string;
  close(): Promise<void>;
}

/** Serves a folder on a free loopback port, under a sub-path. */
export async function serveFolder(folder: string): Promise<Served> {
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    appType: "mpa",
    base: "/any/sub-path/",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, cors: true },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}
