// The site's large files come in parts (see building.py). Each part has a cache of its own, named
// after its folder, which the service worker answers from too.
/* global BUILD */

import { XzReadableStream } from "xz-decompress";

const APP = new URL("./", import.meta.url);

export const siteUrl = (name) => new URL(`../${name}`, APP).href;

const folderOf = (part) =>
  BUILD.parts[part].folder ? siteUrl(BUILD.parts[part].folder) : APP.href;

export const partUrl = (part, file) => folderOf(part) + file;

const cacheOf = (part) => caches.open(`matchwork ${folderOf(part)}`);

// A browser may have no cache, refuse it or have filled it. Then files are fetched each time.
export async function readCached(part, file) {
  try {
    return await (await (await cacheOf(part)).match(partUrl(part, file)))?.blob();
  } catch {
    return undefined;
  }
}

/** With no `blob`, the file is removed. */
export async function writeCached(part, file, blob) {
  try {
    const cache = await cacheOf(part);
    const url = partUrl(part, file);
    await (blob ? cache.put(url, new Response(blob)) : cache.delete(url));
  } catch {
    // The service worker is refused too, and offline.js reports that.
  }
}

export const sizeOf = (part, file) => BUILD.parts[part].sizes[file];

async function download(url, size, advance) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const type = response.headers.get("content-type") ?? "";
  let arrived = 0;
  const counted = new TransformStream({
    transform(chunk, output) {
      arrived += chunk.length;
      advance(chunk.length);
      output.enqueue(chunk);
    },
    flush() {
      // Some hosts send their front page for a missing file, and some rewrite scripts.
      const whole = url.endsWith(".js") ? !type.includes("html") : arrived === size;
      if (!whole) throw new Error(`${url} is not whole`);
    },
  });
  return new Response(response.body.pipeThrough(counted), { headers: { "content-type": type } });
}

const unpack = ({ body }) => new Response(new XzReadableStream(body)).blob();

/**
 * The file as a blob. From then on it is there without the network, also for `import(partUrl(…))`.
 * An .xz file is unpacked as it arrives, and kept in both forms, so that this is done once.
 * `advance` is told of bytes as they arrive.
 */
export async function fetchFile(part, file, advance = () => {}) {
  const [name, size] = [file.replace(/\.xz$/, ""), sizeOf(part, file)];
  const ready = await readCached(part, name);
  const kept = ready ?? (await readCached(part, file));
  if (kept) advance(size);
  if (ready) return ready;
  const response = kept ? new Response(kept) : await download(partUrl(part, file), size, advance);
  const unpacking = name !== file && unpack(response.clone());
  const [blob, unpacked] = await Promise.all([response.blob(), unpacking]);
  if (!kept) await writeCached(part, file, blob);
  if (unpacked) writeCached(part, name, unpacked);
  return unpacked || blob;
}

/** All of the part's files, by name. */
export async function fetchPart(part) {
  const named = async (file) => [file, await fetchFile(part, file)];
  return Object.fromEntries(await Promise.all(Object.keys(BUILD.parts[part].sizes).map(named)));
}
