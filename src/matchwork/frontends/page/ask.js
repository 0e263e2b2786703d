// The Solve view's form, and the board on which what is typed appears.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { call } from "./service.js";

export const form = byId("ask");
export const input = form.elements.puzzle;
export const board = new Board(byId("preview"), { unit: 62, smallestUnit: 17, height: 0.24 });
export const fields = new Fields(form, (changes) => edit(changes, true));

const editor = new Editor(edit);
const listeners = [];
let values = {};
let latest = null;
let requests = 0;

export const typed = () => (values.puzzle ?? "").trim();

/** Change some values as the user would. With `solving`, a verdict follows if there is a text. */
export function edit(changes, solving = false) {
  write({ ...values, ...changes });
  for (const listener of listeners) listener(solving && typed() !== "");
}

export const onEdit = (listener) => listeners.push(listener);

export function write(all) {
  requests++;
  latest = null;
  values = all;
  if (input.value !== (values.puzzle ?? "")) input.value = values.puzzle ?? "";
}

/** Bring the form into step with its values. Resolves to null if they have changed meanwhile. */
export async function refresh(solving = false) {
  const mine = requests;
  const reply = await call("ask", { values, width: board.width, solving });
  if (mine !== requests) return null;
  [latest, values] = [reply, reply.values];
  fields.show(reply.fields, values);
  input.ariaLabel = reply.entry.label;
  input.placeholder = reply.entry.example;
  byId("invitation").textContent = reply.entry.invitation;
  return reply;
}

/** Draw an answer, `{scene, title, moves}`, or with none the puzzle as it is typed. */
export function draw(answer = null) {
  const { scene, title, canvas } = answer?.scene ? answer : (latest ?? {});
  editor.show(latest?.canvas, Boolean(answer?.scene));
  if (scene && !canvas) board.showScene(scene);
  else board.clear();
  board.element.ariaLabel = title ?? typed();
  board.element.ariaHidden = String(!scene || Boolean(canvas));
  byId("invitation").hidden = Boolean(scene || title || canvas);
  byId("too-large").hidden = Boolean(scene || !title);
  byId("how").textContent = answer?.moves ?? "";
}

input.addEventListener("input", () => edit({ puzzle: input.value }));
// The box has one line, so a pasted drawing keeps its line breaks in the form \n.
input.addEventListener("paste", (event) => {
  const lines = event.clipboardData.getData("text").trimEnd().split(/\r?\n/);
  if (lines.length < 2 || !latest?.canvas) return;
  event.preventDefault();
  edit({ puzzle: lines.join("\\n") });
});
