// The web worker: starts Pyodide, and hands calls to worker.py.

const PACKAGES = "/packages";
const HOME = "/browser";
const BANK = `${HOME}/bank.sqlite`;
const TAR_BLOCK = 512;

let pyodide;
let service;

const compile = (wasm) =>
  WebAssembly.compileStreaming(
    new Response(wasm, { headers: { "content-type": "application/wasm" } }),
  );

/** Pyodide would fetch and compile for itself what the page has ready. It has no option for that. */
async function load({ folder, lock, library }, compiled, options) {
  const [{ loadPyodide }, { default: create }, module] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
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
      self.fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? library : null);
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
function unpack(FS, tar) {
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

function takeSnapshot() {
  try {
    return new Blob([pyodide.makeMemorySnapshot()]);
  } catch {
    return undefined; // experimental in Pyodide, and each start can do without
  }
}

async function start({ snapshot, bare, matchwork, wasm, module, touchPoints, ...setup }) {
  // Pyodide avoids a crash of iOS (WebKit bug 293113) where it sees that system. It tells an iPad
  // from a Mac by this number, which a worker lacks.
  navigator.maxTouchPoints ??= touchPoints;
  const compiled = module ?? compile(wasm);
  const tar = bytesOf(matchwork);
  pyodide = await load(setup, compiled, {
    fsInit: async (FS) => unpack(FS, await tar),
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  pyodide.FS.mkdirTree(HOME);
  const warmsUp = !snapshot && !bare;
  if (!snapshot) pyodide.runPython("from matchwork.frontends.site import worker");
  if (warmsUp) pyodide.runPython("worker.warm_up()");
  const taken = warmsUp ? takeSnapshot() : undefined;
  service = pyodide.runPython("worker.call");
  return { snapshot: taken, module: await compiled };
}

/** SQLite counts a file's changes in its header. */
const changeCount = (file) => String(file?.subarray(24, 28));

/** `file` is the bank's content, or null for no bank yet. It comes back if it has changed. */
async function call({ name, args, libraries, file, vision }) {
  if (vision) {
    const { read } = await import("./pictures.js");
    return { reply: await read(pyodide, args, { ...vision, opened }) };
  }
  const { FS } = pyodide;
  for (const library of libraries) unpack(FS, await opened(library));
  if (file) FS.writeFile(BANK, file);
  const reply = JSON.parse(service(name, JSON.stringify(args)));
  if (!FS.analyzePath(BANK).exists) return { reply };
  const after = FS.readFile(BANK);
  FS.unlink(BANK);
  return { reply, file: changeCount(after) === changeCount(file) ? null : after };
}

onmessage = async ({ data }) => {
  try {
    postMessage(await (data.start ? start(data.start) : call(data.call)));
  } catch (error) {
    postMessage({ failure: { name: error.name, message: error.message ?? `${error}` } });
  }
};
