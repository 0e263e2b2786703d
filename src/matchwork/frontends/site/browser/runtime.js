// Starting Python. The first start in a browser leaves a snapshot of its memory, and all later
// ones resume from that. So the snapshot costs no download.
/* global BUILD */

import { fetchFile, partUrl, readCached, sizeOf, writeCached } from "./parts.js";

const SNAPSHOT = ["matchwork", "snapshot"];
// In the order in which a start needs them, so that it works on one while the next arrives.
const FILES = {
  loader: ["pyodide", "pyodide.js"],
  glue: ["pyodide", "pyodide.asm.js"],
  wasm: ["pyodide", "pyodide.wasm.xz"],
  library: ["pyodide", "python_stdlib.zip.xz"],
  matchwork: ["matchwork", "matchwork.tar.xz"],
};
const HEAD_START = 350_000; // bytes that arrive while the next request is on its way

/** A worker that runs Python, and is asked one thing at a time. */
class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = null;
  #ended = null;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      data.failure
        ? this.end(Object.assign(new Error(), data.failure))
        : this.#waiting.resolve(data.value);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Error(event.message));
    };
  }

  ask(message) {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended;
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
  }

  /** Hand a file to the worker once it has arrived. */
  give(name, arriving) {
    arriving.then(
      (blob) => this.#worker.postMessage({ arrived: [name, blob] }),
      (error) => this.end(error),
    );
  }

  end(reason) {
    this.#worker.terminate();
    this.#ended ??= reason;
    this.#waiting?.reject(reason);
  }
}

/** A promise of each file. An archive is asked for when the one before it has nearly arrived. */
function fetchInTurn(progress) {
  const total = Object.values(FILES).reduce((sum, file) => sum + sizeOf(...file), 0);
  let [arrived, turn] = [0, null];
  const fetching = ([name, [part, file]]) => {
    let [left, giveWay] = [sizeOf(part, file), () => {}];
    const advance = (bytes) => {
      progress((arrived += bytes) / total);
      if ((left -= bytes) < HEAD_START) giveWay();
    };
    const blob = Promise.resolve(turn).then(() => fetchFile(part, file, advance));
    if (file.endsWith(".xz")) turn = new Promise((resolve) => (giveWay = resolve));
    return [name, blob];
  };
  return Object.entries(FILES).map(fetching);
}

/**
 * Resolves, once Python runs, to `next`, which gives a started worker each time it is called.
 * `progress` is told which share of the downloads has arrived.
 *
 * If there is no snapshot and someone `isWaiting()` at a puzzle, the first worker `isBare`: it
 * loads only what it is asked for, and leaves making the snapshot to the second.
 */
export async function loadRuntime(progress, isWaiting) {
  const files = fetchInTurn(progress);
  const { maxTouchPoints: touchPoints } = navigator;
  const setup = { folder: partUrl("pyodide", ""), lock: BUILD.lock, touchPoints };
  let snapshot = readCached(...SNAPSHOT);
  let isBare;

  async function start() {
    const python = new PythonWorker();
    for (const file of files) python.give(...file);
    const resuming = await snapshot;
    try {
      // The module is compiled once for all workers.
      setup.module = await python.ask({ start: { ...setup, snapshot: resuming } });
    } catch (error) {
      if (!resuming) throw error;
      await writeCached(...SNAPSHOT, (snapshot = undefined));
      return start();
    }
    const isFirst = isBare === undefined;
    isBare ??= !resuming && isWaiting();
    if (!resuming && !(isFirst && isBare))
      writeCached(...SNAPSHOT, (snapshot = await python.ask({ warmUp: true })));
    return python;
  }

  const ready = [await start()];
  return { next: async () => ready.pop() ?? start(), isBare };
}
