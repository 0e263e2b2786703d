// How a call reaches the service on the static site: through Pyodide, in web workers.
// This file takes the place of the page's own carrier.js.
/* global BUILD */

import { withBank } from "./bank-file.js";
import { earlyGameAt } from "./early-game.js";
import { keepOffline } from "./offline.js";
import { fetchPart, partUrl } from "./parts.js";
import { loadRuntime } from "./runtime.js";
import * as waiting from "./waiting.js";
import { WorkerPool } from "./worker-pool.js";

const SEARCHES_AT_ONCE = 2; // so that a long one in Solve holds up no deal in Play

/** What the service replied when the site was built. Not every host would compress it. */
async function prepared(file) {
  const { body } = await fetch(new URL(file, import.meta.url));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
}

const opening = prepared("opening.data");
let isRunning = false;
let isPlayerWaiting = false; // a new one, at Play, until the first game is shown
const runtime = waiting.until((progress) => loadRuntime(progress, () => isPlayerWaiting));
runtime.then(() => (isRunning = true));
const quick = new WorkerPool(runtime, 1);
const searching = new WorkerPool(runtime, SEARCHES_AT_ONCE);

// The rest can wait for the first reply, which the player is waiting for.
let onReply;
new Promise((resolve) => (onReply = resolve)).then(() => {
  isPlayerWaiting = false;
  searching.getReady();
  keepOffline();
});

/** Resolves to the service's reply, `{value}` or `{problem}`. Rejects if it has failed. */
export async function carry(name, args, signal) {
  if (name === "setup") {
    const setup = (await opening).setup[args.lang];
    waiting.setWords(setup.words);
    return { value: setup };
  }
  if (name === "read") return readPicture(args, signal);
  const [searches, bank] = BUILD.calls[name];
  // A second worker would take as long to start as the first did.
  const cannotWait = name === "deal" && isPlayerWaiting && (await runtime).isBare;
  const pool = searches && !cannotWait ? searching : quick;
  const ending = bank === "changed" ? undefined : signal;
  const ask = (libraries) => {
    const run = (file) => pool.run({ name, args, libraries, file }, ending);
    return bank === "unused" ? run().then(({ reply }) => reply) : withBank(run, bank === "changed");
  };
  const libraries = [];
  for (;;) {
    const { needs, ...reply } = await ask(libraries);
    if (!reply.value?.wanted && !cannotWait) setTimeout(onReply);
    if (!needs) return reply;
    if (!(needs in BUILD.parts)) throw new Error(`The site has no ${needs}`);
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
  const [error] = (await opening).setup[lang].words[code];
  return { code, error, texts: { en: error, zh: error } };
}

/** What a new player can begin at this seat while Python loads, if anything: see early-game.js. */
export async function earlyGame(seat, link, room) {
  if (isRunning) return null;
  isPlayerWaiting = true;
  const lesson = seat.mode === "lesson" && (await lessonOpening(seat.lesson));
  return earlyGameAt({ seat, link, ready: runtime }, lesson, await opening, room);
}

async function lessonOpening(id) {
  if (!id) return (await opening).firstLesson;
  const all = await prepared("lessons.data").catch(() => ({}));
  return Object.hasOwn(all, id) && all[id];
}
