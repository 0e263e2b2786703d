// The site's large files come in parts (see building.py). Each part has a cache of its own, named
// after its folder, which the service worker answers from too.

import build from "./build.js";

const APP = new URL("./", import.meta.url);

export const siteUrl = (name) => new URL(`../${name}`, APP).href;

const folderOf = (part) =>
  build.parts[part].folder ? siteUrl(build.parts[part].folder) : APP.href;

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

export const sizeOf = (part) => Object.values(build.parts[part].sizes).reduce((a, b) => a + b);

async function download(url, size, advance) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let read; !(read = await reader.read()).done;) {
    chunks.push(read.value);
    advance(read.value.length);
  }
  const blob = new Blob(chunks, { type: response.headers.get("content-type") ?? "" });
  // Some hosts send their front page for a missing file, and some rewrite scripts.
  const whole = url.endsWith(".js") ? !blob.type.includes("html") : blob.size === size;
  if (!whole) throw new Error(`${url} is not whole`);
  return blob;
}

/**
 * The part's files as blobs, by name. From then on they are there without the network, also for
 * `import(partUrl(…))`. `advance` is told of bytes as they arrive; downloads wait for
 * `mayDownload`.
 */
export async function fetchPart(part, advance = () => {}, mayDownload = null) {
  const files = Object.entries(build.parts[part].sizes).map(async ([file, size]) => {
    let blob = await readCached(part, file);
    if (blob) advance(size);
    else {
      await mayDownload;
      blob = await download(partUrl(part, file), size, advance);
      await writeCached(part, file, blob);
    }
    return [file, blob];
  });
  return Object.fromEntries(await Promise.all(files));
}
