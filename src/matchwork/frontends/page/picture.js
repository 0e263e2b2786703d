// Reading a puzzle from a picture that is picked, pasted or dropped.

import * as ask from "./ask.js";
import { button, byId, html, onFile } from "./dom.js";
import { toBase64 } from "./encoding.js";
import { inLanguage, notify, reporting } from "./notices.js";
import { call, say, setup } from "./service.js";
import * as underlay from "./underlay.js";

const status = byId("reading");
let reading = new AbortController();

/** The user has gone on to another puzzle. */
export function forget() {
  reading.abort();
  notify(status);
}

function read(file) {
  ask.edit({}); // the old verdict goes, and any earlier reading; the text stays
  const { signal } = (reading = new AbortController());
  notify(status, null, () => say("page.reading"));
  return reporting(status, async () => {
    const { puzzles } = await call("read", { picture: await toBase64(file) }, signal);
    if (!puzzles.length) notify(status, "note", () => say("picture.nothing"));
    else if (puzzles[0].changes.traced) await trace(puzzles[0], file, signal);
    else choose(puzzles[0], puzzles);
  });
}

/** The form keeps its goal if that suits the puzzle. */
function fillIn({ changes, goals }, solving) {
  const goal = goals.find((one) => one === ask.current().goal) ?? changes.goal ?? null;
  ask.replacePuzzle({ ...changes, goal }, solving);
}

/** A picture does not say what to make of a figure, so the editor opens before any verdict. */
async function trace(figure, file, signal) {
  const copy = await underlay.copyOf(file);
  signal.throwIfAborted();
  underlay.keep(copy);
  fillIn(figure, false);
  notify(status, null, () => inLanguage(figure.texts));
  scrollTo(0, 0);
}

/** Text that comes with a picture is the puzzle if it reads as one. Or it may state the task. */
function readWithText(file, puzzle) {
  return reporting(status, async () => {
    const { action, n, goal } = ask.current();
    const reply = await call("ask", { values: { puzzle, action, n, goal }, solving: true });
    if (reply.id || reply.refusal.goals.length) return ask.replacePuzzle({ puzzle }, true);
    ask.edit({ action: reply.values.action, n: reply.values.n });
    await read(file);
  });
}

function choose(chosen, puzzles) {
  fillIn(chosen, true);
  const option = (puzzle) => {
    const pick = () => {
      choose(puzzle, puzzles);
      status.querySelector("[aria-pressed=true]").focus();
    };
    return button(puzzle.label, pick, { "aria-pressed": String(puzzle === chosen) });
  };
  const options = () =>
    html("span", { class: "controls" }, say("picture.pick"), ...puzzles.map(option));
  notify(status, null, () => [
    `${inLanguage(chosen.texts)} ${say("page.correct_it")}`,
    puzzles.length > 1 && options(),
  ]);
}

/** A picture may come in any view, so `showSolve` is called first. */
export function listen(showSolve) {
  const take = async (event, { files: [file] }, text = "") => {
    if (!file) return;
    event.preventDefault();
    if (!setup.reads_pictures) return;
    await showSolve();
    if (text) readWithText(file, text);
    else read(file);
  };
  onFile(byId("pick"), byId("picture"), read);
  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").trim();
    const inAnotherField = event.target !== ask.input && event.target instanceof HTMLInputElement;
    if (!text || !inAnotherField) take(event, event.clipboardData, text);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer));
}
