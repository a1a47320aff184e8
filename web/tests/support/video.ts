import type { Page } from "@playwright/test";

/** Has the browser film a flashing square for at least so long, and gives the WebM file to pick. */
export async function film(page: Page, seconds: number) {
  const bytes = await page.evaluate(async (seconds) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 36 });
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
    const recorded = new Promise<BlobEvent>((resolve) => recorder.addEventListener("dataavailable", resolve));
    let frames = 0;
    recorder.start();
    while (frames < 10 * seconds + 5) {
      pen.fillStyle = frames++ % 5 ? "navy" : "gold";
      pen.fillRect(0, 0, 64, 36);
      await new Promise((next) => setTimeout(() => requestAnimationFrame(next), 100));
    }
    recorder.stop();
    return [...new Uint8Array(await (await recorded).data.arrayBuffer())];
  }, seconds);
  return { name: "song.webm", mimeType: "video/webm", buffer: Buffer.from(bytes) };
}
