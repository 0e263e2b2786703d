// Starting Python. The first start in a browser leaves a snapshot of its memory, and all later
// ones resume from that. So the snapshot costs no download.

import build from "./build.js";
import { fetchPart, partUrl, readCached, sizeOf, writeCached } from "./parts.js";

const SNAPSHOT = ["matchwork", "snapshot"];

/** A worker that runs Python, and is asked one thing at a time. */
class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = null;
  #ended = null;

  constructor() {
    this.#worker.onmessage = ({ data }) =>
      "failure" in data
        ? this.end(Object.assign(new Error(), data.failure))
        : this.#waiting.resolve(data);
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

  end(reason) {
    this.#worker.terminate();
    this.#ended = reason;
    this.#waiting?.reject(reason);
  }
}

/**
 * Resolves, once Python runs, to `next`, which gives a started worker each time it is called.
 * `progress` is told which share of the downloads has arrived.
 *
 * If there is no snapshot and someone `isWaiting()` at a puzzle, the first worker `isBare`: it
 * loads only what it is asked for, and leaves making the snapshot to the second.
 */
export async function loadRuntime(progress, isWaiting) {
  const first = new PythonWorker(); // a worker is slow to appear, so it is asked for first
  let left = sizeOf("pyodide") + sizeOf("matchwork");
  const total = left;
  const advance = (bytes) => progress(1 - (left -= bytes) / total);
  let [pyodide, matchwork, snapshot] = await Promise.all([
    fetchPart("pyodide", advance),
    fetchPart("matchwork", advance),
    readCached(...SNAPSHOT),
  ]).catch((error) => {
    first.end(error);
    throw error;
  });
  const setup = {
    folder: partUrl("pyodide", ""),
    lock: build.lock,
    library: pyodide["python_stdlib.zip"],
    matchwork: matchwork["matchwork.tar"],
    wasm: pyodide["pyodide.wasm"],
    touchPoints: navigator.maxTouchPoints,
  };

  async function start(python = new PythonWorker(), bare = false) {
    const resuming = snapshot;
    try {
      const started = await python.ask({ start: { ...setup, snapshot, bare } });
      setup.module = started.module; // compiled once for all workers
      if (started.snapshot) writeCached(...SNAPSHOT, (snapshot = started.snapshot));
      return python;
    } catch (error) {
      if (!resuming) throw error;
      await writeCached(...SNAPSHOT, (snapshot = undefined));
      return start();
    }
  }

  const isBare = !snapshot && isWaiting();
  const ready = [await start(first, isBare)];
  return { next: async () => ready.pop() ?? start(), isBare };
}
