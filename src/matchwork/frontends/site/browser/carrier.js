// How a call reaches the service on the static site: through Pyodide, in web workers.
// This file takes the place of the page's own carrier.js.

import { withBank } from "./bank-file.js";
import build from "./build.js";
import { keepOffline } from "./offline.js";
import { fetchPart, partUrl } from "./parts.js";
import { loadRuntime } from "./runtime.js";
import * as waiting from "./waiting.js";
import { WorkerPool } from "./worker-pool.js";

const SEARCHES_AT_ONCE = 2; // so that a long one in Solve holds up no deal in Play
const PREFERENCES = ["lang", "theme"];

const openings = {};
let onWords;
const wordsArrived = new Promise((resolve) => (onWords = resolve)); // the first screen comes first
const runtime = waiting.until((progress) => loadRuntime(wordsArrived, progress));
const quick = new WorkerPool(runtime, 1);
const searching = new WorkerPool(runtime, SEARCHES_AT_ONCE);

// The rest can wait for the first reply, which the player is waiting for.
let onReply;
new Promise((resolve) => (onReply = resolve)).then(() => {
  searching.getReady();
  keepOffline();
});

/** What the service replied when the site was built. */
async function opening(lang) {
  if (!openings[lang]) {
    // The build compresses it, as not every host does.
    const { body } = await fetch(new URL(`opening.${lang}.data`, import.meta.url));
    openings[lang] = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  }
  return JSON.parse(openings[lang]);
}

/** Resolves to the service's reply, `{value}` or `{problem}`. Rejects if it has failed. */
export async function carry(name, args, signal) {
  if (name === "setup") {
    const { setup } = await opening(args.lang);
    waiting.setWords(setup.words);
    onWords();
    return { value: setup };
  }
  if (name === "read") return readPicture(args, signal);
  const [searches, bank] = build.calls[name];
  const pool = searches ? searching : quick;
  const ending = bank === "changed" ? undefined : signal;
  const ask = (libraries) => {
    const run = (file) => pool.run({ name, args, libraries, file }, ending);
    return bank === "unused" ? run().then(({ reply }) => reply) : withBank(run, bank === "changed");
  };
  const libraries = [];
  for (;;) {
    const { needs, ...reply } = await ask(libraries);
    setTimeout(onReply);
    if (!needs) return reply;
    if (!(needs in build.parts)) throw new Error(`The site has no ${needs}`);
    try {
      libraries.push((await fetchPart(needs))[`${needs}.bin`]);
    } catch {
      return { problem: await problemOf("site.part_missing", args.lang) };
    }
  }
}

async function readPicture(args, signal) {
  const files = await fetchPart("vision").catch(() => null);
  if (!files) return { problem: await problemOf("site.part_missing", args.lang) };
  const vision = { script: partUrl("vision", "ort.js"), files };
  return (await searching.run({ args, vision }, signal)).reply;
}

async function problemOf(code, lang) {
  const [error] = (await opening(lang)).setup.words[code];
  return { code, error, texts: { en: error, zh: error } };
}

/** For someone who has never played: a puzzle that is `dealt` already, and the `reply` showing it. */
export async function firstPuzzle(stored, lang) {
  const isNew = Object.keys(stored).every((key) => PREFERENCES.includes(key));
  return isNew ? (await opening(lang)).first : null;
}
