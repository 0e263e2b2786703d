// The Solve view's form, and the board on which what is typed appears.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { call } from "./service.js";
import { readForm, writeForm } from "./storage.js";

export const form = byId("ask");
export const input = form.elements.puzzle;
export const board = new Board(byId("preview"), { unit: 62, smallestUnit: 17, height: 0.24 });
export const fields = new Fields(form, choose);

const editor = new Editor({ edit, replacePuzzle, current: () => values });
const listeners = [];
let values = {};
let ownRules = readForm("solve").ownRules ?? {}; // those that the user set, which outlast a puzzle
let question = { values }; // what the service is sent: these, or a link's `id`
let latest = null;

export const current = () => values;
export const onEdit = (listener) => listeners.push(listener);

/** The rules that differ from their defaults, each with its `name`, `default` and `texts`. */
export const unusualRules = () => latest?.unusual ?? [];

export function nameOfGoal(goal) {
  const { choices } = latest.fields.find(({ name }) => name === "goal");
  return new Map(choices).get(goal);
}

/** Change some values of this puzzle. With `solving`, a verdict follows if there is a text. */
export function edit(changes, solving = false) {
  const afresh = "puzzle" in changes && { gestures: [], extent: null, is_new: true };
  values = { ...values, ...afresh, ...changes };
  if (afresh) values.typed_for = values.goal;
  pose({ values });
  writeForm("solve", { values, ownRules });
  for (const listener of listeners) listener(solving && Boolean(values.puzzle?.trim()));
}

/** As `edit`, for another puzzle. Rules that came with advice, a link or a picture end here. */
export function replacePuzzle(changes, solving = false) {
  const defaults = Object.fromEntries(unusualRules().map((rule) => [rule.name, rule.default]));
  const noPicture = "puzzle" in changes && { traced: null };
  edit({ ...defaults, ...ownRules, ...noPicture, ...changes }, solving);
}

function choose(changes, { place, lasting }) {
  if (place !== "first" || lasting) ownRules = { ...ownRules, ...changes };
  // Someone who is laying out a puzzle is not interrupted.
  ("goal" in changes ? replacePuzzle : edit)(changes, !editor.isOpen);
}

/** Go to the puzzle of a link, or with none to what was last typed or laid in this tab. */
export function follow(id) {
  if (!id) values = readForm("solve").values ?? {};
  pose(id ? { id } : { values });
}

function pose(next) {
  question = next;
  if (next.values) showText();
}

function showText() {
  if (input.value !== (values.puzzle ?? "")) input.value = values.puzzle ?? "";
}

/** Call "ask" or "solve", and fill in the form. Resolves to null if it has changed meanwhile. */
export async function send(name, more = {}, signal = undefined) {
  const mine = question;
  const asked = call(name, { ...question, width: board.width, ...more }, signal);
  const reply = await asked.catch((problem) => {
    // The last board is of another text.
    if (latest && !signal?.aborted) latest = { ...latest, scene: null, title: null };
    throw problem;
  });
  if (mine !== question) return null;
  [latest, values] = [reply, reply.values];
  Object.assign(question, { values, id: null });
  if (reply.unusual) {
    const isOn = ([name]) => reply.unusual.some((rule) => rule.name === name);
    ownRules = Object.fromEntries(Object.entries(ownRules).filter(isOn));
  }
  showText();
  fields.show(reply.fields, values);
  input.ariaLabel = reply.entry.label;
  input.placeholder = reply.entry.example;
  byId("invitation").textContent = reply.entry.invitation;
  return reply;
}

/** Draw the puzzle as it is typed, or an `answer`. While it is `solving`, no editor is open. */
export function draw(solving, answer = null) {
  const { scene, title } = answer?.scene ? answer : (latest ?? {});
  editor.show(latest?.canvas, !solving);
  if (scene && !editor.isOpen) board.showScene(scene);
  else board.clear();
  board.element.ariaLabel = title ?? input.value;
  board.element.ariaHidden = String(!scene || editor.isOpen);
  byId("invitation").hidden = Boolean(scene || title || editor.isOpen);
  byId("too-large").hidden = Boolean(scene || !title || editor.isOpen);
}

input.addEventListener("input", ({ inputType }) =>
  replacePuzzle({ puzzle: input.value }, inputType === "insertFromPaste" && !editor.isOpen),
);
// The box has one line, so a pasted drawing keeps its line breaks in the form \n.
input.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trimEnd().split(/\r?\n/);
  if (lines.length < 2 || !latest?.canvas || event.clipboardData.files.length) return;
  event.preventDefault();
  replacePuzzle({ puzzle: lines.join("\\n") });
});
