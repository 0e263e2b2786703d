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

/** What the service replied when the site was built. Not every host would compress it. */
const opening = fetch(new URL("opening.data", import.meta.url)).then(({ body }) =>
  new Response(body.pipeThrough(new DecompressionStream("gzip"))).json(),
);
let isRunning = false;
let waitingLink = null; // of the puzzle that a new player has come for, until it is dealt
export const runtime = waiting.until((progress) =>
  loadRuntime(progress, () => waitingLink !== null),
);
runtime.then(() => (isRunning = true));
const quick = new WorkerPool(runtime, 1);
const searching = new WorkerPool(runtime, SEARCHES_AT_ONCE);

// The rest can wait for the first reply, which the player is waiting for.
let onReply;
new Promise((resolve) => (onReply = resolve)).then(() => {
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
  const [searches, bank] = build.calls[name];
  // A second worker would take as long to start as the first did.
  const cannotWait = name === "deal" && waitingLink !== null && (await runtime).isBare;
  if (name === "deal") waitingLink = null;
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
  const [error] = (await opening).setup[lang].words[code];
  return { code, error, texts: { en: error, zh: error } };
}

/** What a new player can begin at this seat while Python loads, if anything: see early-game.js. */
export async function earlyGame(seat, link, room) {
  if (isRunning) return null;
  waitingLink = link;
  const { earlyGameAt } = await import("./early-game.js");
  return earlyGameAt({ seat, link, ready: runtime }, await opening, room);
}
