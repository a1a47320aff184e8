import { t } from "./strings.ts";

const MOST_FILES = 20_000;
const MOST_MEBIBYTES = 256;

/** A file that the player picked or dropped, with its path below the picked folder's parent. */
export interface Picked {
  path: string;
  file: File;
}

export interface PickOptions {
  accept?: string;
  multiple?: boolean;
  folder?: boolean;
}

/** iOS before 18.4 and Android's Chrome before 132 have the attribute for picking a folder, and ignore it. */
function hasFolderPicker(agent: string): boolean {
  const version = (pattern: RegExp): number => Number(pattern.exec(agent)?.[1]?.replace("_", ".") ?? Infinity);
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad/.test(agent) || (/Macintosh/.test(agent) && navigator.maxTouchPoints > 1);
  if (isApple) return Math.min(version(/Version\/(\d+\.\d+)/), version(/OS (\d+_\d+) like/)) >= 18.4;
  if (/Android/.test(agent)) return version(/Chrome\/(\d+)/) >= 132 && version(/Firefox\/(\d+)/) >= 142;
  return "webkitdirectory" in HTMLInputElement.prototype;
}

/** Where this is false, `pickFiles` asks for several files or a zip in place of a folder. */
export const canPickFolder = hasFolderPicker(navigator.userAgent);

/** Opens the browser's file chooser. Must be called from a click. */
export function pickFiles({ accept = "", multiple = false, folder = false }: PickOptions = {}): Promise<Picked[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  input.webkitdirectory = folder && canPickFolder;
  input.multiple ||= folder;
  // Safari sends no change event to an input that is outside the document.
  document.body.append(input);
  return new Promise((resolve) => {
    const finish = (): void => {
      resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
      input.remove();
    };
    input.addEventListener("change", finish);
    input.addEventListener("cancel", finish);
    input.click();
  });
}

/** The files of a drop, with those inside any folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<Picked[]> {
  const open = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (open.length === 0) return [...transfer.files].map((file) => ({ path: file.name, file }));
  const picked: Picked[] = [];
  for (const entry of open) {
    if (open.length > MOST_FILES) throw new Error(t.tooManyFiles(MOST_FILES));
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      picked.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) open.push(...batch);
  }
  return picked;
}

/** Puts the files that each zip holds in its place, as if its folder had been picked. Only `wanted` paths are unpacked. */
export async function withZipsOpened(files: Picked[], wanted: RegExp): Promise<Picked[]> {
  const opened: Picked[] = [];
  for (const picked of files) {
    if (!/\.zip$/i.test(picked.path)) {
      opened.push(picked);
      continue;
    }
    const { unzipSync } = await import("./unzip.ts");
    let bytes = 0;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (!wanted.test(name) || name.startsWith("__MACOSX/")) return false;
      bytes += originalSize;
      if (bytes > MOST_MEBIBYTES * 2 ** 20) throw new RangeError(t.tooBig(MOST_MEBIBYTES));
      return true;
    };
    const zip = await bytesOf(picked.file);
    try {
      for (const [name, content] of Object.entries(unzipSync(zip, { filter }))) {
        const file = new File([content as Uint8Array<ArrayBuffer>], name.slice(name.lastIndexOf("/") + 1));
        opened.push({ path: `${picked.path.slice(0, -".zip".length)}/${name}`, file });
      }
    } catch (error) {
      throw new Error(`${picked.file.name}: ${error instanceof RangeError ? error.message : t.notAZip}`);
    }
  }
  if (opened.length > MOST_FILES) throw new Error(t.tooManyFiles(MOST_FILES));
  return opened;
}

/** Reads a file, unless it is too big to hold. Each engine has its own, lower limits. */
export async function bytesOf(file: File, mebibytes = MOST_MEBIBYTES): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > mebibytes * 2 ** 20) throw new Error(`${file.name}: ${t.tooBig(mebibytes)}`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Hands the player a file. */
export function saveFile(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
