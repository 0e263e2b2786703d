// Calling the service, and the words and shapes that it supplies.

import { carry } from "./carrier.js";
import { byId } from "./dom.js";
import * as storage from "./storage.js";

export const setup = {};

// The one message that is needed before, or without, the catalogue.
const UNREACHABLE = "Matchwork is not answering. 无法连接 Matchwork。";

let lang = storage.read().lang ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const language = () => lang;

export function say(key, facts = {}) {
  const [usual, singular] = setup.words[key];
  const template = facts.n === 1 && singular ? singular : usual;
  return template.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

/** Something that a person can put right. With no message, the banner has said it already. */
export class Problem extends Error {
  constructor(fields) {
    super(fields.error);
    this.fields = fields;
  }
}

/** Aborting the `signal` ends a search; the call then rejects with an AbortError. */
export async function call(name, args = {}, signal = undefined) {
  let reply;
  try {
    reply = await carry(name, { lang, ...args }, signal);
  } catch {
    signal?.throwIfAborted();
    byId("trouble").textContent = setup.words ? say("page.unreachable") : UNREACHABLE;
    throw new Problem({ error: "" });
  }
  signal?.throwIfAborted();
  byId("trouble").textContent = "";
  if (reply.problem) throw new Problem(reply.problem);
  return reply.value;
}

/** Run `work`, and hand what the service objects to, if anything, to `report`. */
export async function attempt(work, report) {
  try {
    await work();
  } catch (problem) {
    if (problem instanceof Problem) report(problem.message, problem.fields);
    else if (problem.name !== "AbortError") throw problem;
  }
}

export async function loadSetup(wanted = lang) {
  Object.assign(setup, await call("setup", { lang: wanted }));
  lang = wanted;
}
