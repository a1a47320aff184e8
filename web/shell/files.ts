import { t } from "./strings.ts";

const MOST_FILES = 20_000;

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

/** Opens the browser's file chooser. Must be called from a click. */
export function pickFiles({ accept = "", multiple = false, folder = false }: PickOptions = {}): Promise<Picked[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple, hidden: true });
  input.webkitdirectory = folder;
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

/** Reads a file, unless it is too big to hold. Each engine has its own, lower limits. */
export async function bytesOf(file: File, mebibytes = 256): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > mebibytes * 2 ** 20) throw new Error(`${file.name}: ${t.tooBig(mebibytes)}`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Hands the player a file. */
export function saveFile(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
