// The web worker: starts Pyodide, and hands calls to worker.py.

import { read } from "./pictures.js";

const PACKAGES = "/packages";
const HOME = "/browser";
const BANK = `${HOME}/bank.sqlite`;
const TAR_BLOCK = 512;
// Python has seen the folder while it was empty.
const IMPORT_WORKER = `import sys; sys.path_importer_cache.clear()
from matchwork.frontends.site import worker`;

let pyodide;
let service;

// The page hands over each file when it has arrived.
const deliver = {};
const [loader, glue, wasm, library, matchwork] = [
  "loader",
  "glue",
  "wasm",
  "library",
  "matchwork",
].map((name) => new Promise((resolve) => (deliver[name] = resolve)));

const compile = async () =>
  WebAssembly.compileStreaming(
    new Response(await wasm, { headers: { "content-type": "application/wasm" } }),
  );

/** Pyodide would fetch and compile for itself what the page has ready. It has no option for that. */
async function load({ folder, lock }, compiled, options) {
  const [{ loadPyodide }, { default: create }, module] = await Promise.all([
    loader.then(() => import(`${folder}pyodide.js`)),
    glue.then(() => import(`${folder}pyodide.asm.js`)),
    compiled,
  ]);
  // Pyodide leaves no room for a snapshot that is larger than its memory at the start.
  const createPyodideModule = async (settings) => {
    const made = await create(settings);
    if (settings.INITIAL_MEMORY > made.HEAP8.length) made.growMemory(settings.INITIAL_MEMORY);
    return made;
  };
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  try {
    return await new Promise((resolve, reject) => {
      self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await library : null);
      WebAssembly.instantiateStreaming = async (_, imports) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports).catch(reject),
      });
      const env = { MATCHWORK_HOME: HOME, PYTHONPATH: PACKAGES };
      const given = { indexURL: folder, lockFileContents: lock, createPyodideModule, env };
      loadPyodide({ ...given, ...options }).then(resolve, reject);
    });
  } finally {
    Object.assign(self, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  }
}

const bytesOf = async (body) => new Uint8Array(await new Response(body).arrayBuffer());
const opened = (archive) => bytesOf(archive.stream().pipeThrough(new DecompressionStream("gzip")));

/** Write out a tar archive that holds only plain files. */
function unpack(tar) {
  const { FS } = pyodide;
  const decoder = new TextDecoder();
  const field = (from, length) => decoder.decode(tar.subarray(from, from + length)).split("\0")[0];
  for (let at = 0; tar[at];) {
    const path = `${PACKAGES}/${field(at, 100)}`;
    const size = parseInt(field(at + 124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at, at + size));
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

async function start({ snapshot, module, touchPoints, ...setup }) {
  // Pyodide avoids a crash of iOS (WebKit bug 293113) where it sees that system. It tells an iPad
  // from a Mac by this number, which a worker lacks.
  navigator.maxTouchPoints ??= touchPoints;
  const compiled = module ?? compile();
  pyodide = await load(setup, compiled, {
    fsInit: async (FS) => [PACKAGES, HOME].forEach((folder) => FS.mkdirTree(folder)),
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  unpack(await bytesOf(await matchwork));
  if (!snapshot) pyodide.runPython(IMPORT_WORKER);
  return compiled;
}

/** Returns a snapshot of the memory. */
function warmUp() {
  pyodide.runPython("worker.warm_up()");
  try {
    return new Blob([pyodide.makeMemorySnapshot()]);
  } catch {
    return undefined; // experimental in Pyodide, and each start can do without
  }
}

/** SQLite counts a file's changes in its header. */
const changeCount = (file) => String(file?.subarray(24, 28));

/** `file` is the bank's content, or null for no bank yet. It comes back if it has changed. */
async function call({ name, args, libraries, file, vision }) {
  if (vision) return { reply: await read(pyodide, args, { ...vision, opened }) };
  const { FS } = pyodide;
  for (const archive of libraries) unpack(await opened(archive));
  if (file) FS.writeFile(BANK, file);
  service ??= pyodide.runPython("worker.call");
  const reply = JSON.parse(service(name, JSON.stringify(args)));
  if (!FS.analyzePath(BANK).exists) return { reply };
  const after = FS.readFile(BANK);
  FS.unlink(BANK);
  return { reply, file: changeCount(after) === changeCount(file) ? null : after };
}

onmessage = async ({ data }) => {
  try {
    if (data.arrived) return deliver[data.arrived[0]](data.arrived[1]);
    const work = data.start ? start(data.start) : data.warmUp ? warmUp() : call(data.call);
    postMessage({ value: await work });
  } catch (error) {
    postMessage({ failure: { name: error.name, message: error.message ?? `${error}` } });
  }
};
