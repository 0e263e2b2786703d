// Reading a puzzle from a picture that is picked, pasted or dropped.

import * as ask from "./ask.js";
import { button, byId, html, onFile } from "./dom.js";
import { toBase64 } from "./encoding.js";
import { inLanguage, notify, reporting } from "./notices.js";
import { call, say, setup } from "./service.js";

const status = byId("reading");
let reading = new AbortController();

/** The user has gone on to another puzzle. */
export function forget() {
  reading.abort();
  notify(status);
}

function read(file) {
  forget();
  const { signal } = (reading = new AbortController());
  notify(status, null, () => say("page.reading"));
  return reporting(status, async () => {
    const { puzzles } = await call("read", { picture: await toBase64(file) }, signal);
    if (puzzles.length) choose(puzzles[0], puzzles);
    else notify(status, "note", () => say("picture.no_equation"));
  });
}

function choose(chosen, puzzles) {
  ask.edit(chosen.changes, true);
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
  const take = async (event, { files: [file] }) => {
    if (!file) return;
    event.preventDefault();
    if (!setup.reads_pictures) return;
    await showSolve();
    read(file);
  };
  onFile(byId("pick"), byId("picture"), read);
  addEventListener("paste", (event) => {
    if (!event.clipboardData.types.includes("text/plain")) take(event, event.clipboardData);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer));
}
