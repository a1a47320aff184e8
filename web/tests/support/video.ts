import type { Page } from "@playwright/test";

/**
 * Has the browser film a flashing square for at least so long, and gives the WebM file to pick. A streamed film is
 * written in pieces, as screen recorders do, so that it does not state its length.
 */
export async function film(page: Page, seconds: number, { streamed = false } = {}) {
  const bytes = await page.evaluate(
    async ({ seconds, streamed }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 36 });
      const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
      const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
      const pieces: Blob[] = [];
      recorder.addEventListener("dataavailable", ({ data }) => pieces.push(data));
      const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
      let frames = 0;
      recorder.start(streamed ? 100 : undefined);
      while (frames < 10 * seconds + 5) {
        pen.fillStyle = frames++ % 5 ? "navy" : "gold";
        pen.fillRect(0, 0, 64, 36);
        await new Promise((next) => setTimeout(() => requestAnimationFrame(next), 100));
      }
      recorder.stop();
      await stopped;
      return [...new Uint8Array(await new Blob(pieces).arrayBuffer())];
    },
    { seconds, streamed },
  );
  return { name: "song.webm", mimeType: "video/webm", buffer: Buffer.from(bytes) };
}
