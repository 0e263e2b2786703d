// Talking to the server, and the words and shapes that it supplies.

import { byId } from "./dom.js";
import { kept } from "./storage.js";

export const setup = {};

// The one message that is needed before, or without, the server's catalogue.
const UNREACHABLE =
  "Matchwork is not answering. Is “matchwork serve” still running? 无法连接 Matchwork。";

export const language = () => kept.lang ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export function say(key, facts = {}) {
  const [usual, singular] = setup.words[key];
  const template = facts.n === 1 && singular ? singular : usual;
  return template.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

export class Problem extends Error {
  constructor(fields) {
    super(fields.error);
    this.fields = fields;
  }
}

export function queryOf(fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    [value].flat().map((one) => [name, one]),
  );
  return new URLSearchParams(pairs.filter(([, value]) => value !== null && value !== undefined));
}

async function send(path, { query = {}, body, method = body ? "POST" : "GET" }) {
  const raw = body === undefined || body instanceof Blob;
  const options = raw
    ? { method, body }
    : { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  let response;
  try {
    response = await fetch(
      `${path}${path.includes("?") ? "&" : "?"}${queryOf({ ...query, lang: language() })}`,
      options,
    );
  } catch {
    byId("trouble").textContent = setup.words ? say("page.unreachable") : UNREACHABLE;
    throw new Problem({ error: "" });
  }
  byId("trouble").textContent = "";
  if (!response.ok) {
    throw new Problem(await response.json().catch(() => ({ error: response.statusText })));
  }
  return response;
}

export async function call(path, options = {}) {
  const response = await send(path, options);
  return response.status === 204 ? null : response.json();
}

export async function download(path, query) {
  const response = await send(path, { query });
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition").split('"')[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Run `work`, and hand what the server objects to, if anything, to `report`. */
export async function attempt(work, report) {
  try {
    await work();
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    report(problem.message, problem.fields);
  }
}

export async function loadSetup() {
  Object.assign(setup, await call("page/setup"));
}

export const actionOptions = () =>
  ["move", "add", "remove"].map((name) => [name, say(`page.action_${name}`)]);
export const countOptions = (counts) =>
  counts.map((n) => [n, say("page.n_sticks", { n: Number(n) })]);
export const levelOptions = (levels) => [
  ["", say("page.any")],
  ...levels.map((level) => [level, level]),
];
