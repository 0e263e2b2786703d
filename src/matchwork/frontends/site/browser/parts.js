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

async function unpack(response) {
  const { XzReadableStream } = await import("./xz.js");
  return new Response(new XzReadableStream(response.body)).blob();
}

/** An .xz file is unpacked as it arrives, and kept in both forms, so that this is done once. */
async function fetchFile(part, file, size, advance) {
  const name = file.replace(/\.xz$/, "");
  const ready = await readCached(part, name);
  const kept = ready ?? (await readCached(part, file));
  if (kept) advance(size);
  if (ready) return [name, ready];
  const response = kept ? new Response(kept) : await download(partUrl(part, file), size, advance);
  const unpacking = name !== file && unpack(response.clone());
  const [blob, unpacked] = await Promise.all([response.blob(), unpacking]);
  if (!kept) await writeCached(part, file, blob);
  if (unpacked) writeCached(part, name, unpacked);
  return [name, unpacked || blob];
}

/**
 * The part's files as blobs, by name. From then on they are there without the network, also for
 * `import(partUrl(…))`. `advance` is told of bytes as they arrive.
 */
export async function fetchPart(part, advance = () => {}) {
  const sizes = Object.entries(build.parts[part].sizes);
  const files = sizes.map(([file, size]) => fetchFile(part, file, size, advance));
  return Object.fromEntries(await Promise.all(files));
}
