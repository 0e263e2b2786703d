// The Print view: a form, a preview that follows it, and the sheets as a PDF or on paper.

import * as address from "./address.js";
import { button, byId, html, onFile, onPress, onSubmit } from "./dom.js";
import { save } from "./download.js";
import { fromBase64, svgAddress, toBase64 } from "./encoding.js";
import { Fields } from "./fields.js";
import * as lessons from "./lessons.js";
import { inLanguage, notify, problemText, reporting } from "./notices.js";
import * as paper from "./paper.js";
import { attempt, call, language, say, setup } from "./service.js";
import { readForm, writeForm } from "./storage.js";

const PAUSE_MS = 400; // for more typing, before the preview follows

export const places = ["print"];
export const keepsPlace = true;
export const home = () => ({ place: "print", id: null });

const [status, preview, picks] = ["sheet-status", "sheet-preview", "sheet-picks"].map(byId);
const fields = new Fields(byId("sheet"), change);
const newSeed = () => `${Math.random()}`;

let values = { seed: newSeed(), ...readForm("print") };
let made = null; // the puzzles of the last reply, which the service uses again if they still fit
let previewed = null;
let previewing = new AbortController();
let lastPreview = Promise.resolve();

function withLesson() {
  const lesson = lessons.current();
  return { ...values, lesson: lesson.ids.length ? lesson : null };
}

function change(changes) {
  values = { ...values, ...changes };
  return refresh(PAUSE_MS);
}

async function showForm() {
  const asked = values;
  const reply = await call("sheet_form", { values: withLesson() });
  if (asked !== values) return;
  writeForm("print", values);
  fields.show(reply.fields, reply.values);
  const { key_apart: apart, avoid, source } = reply.values;
  byId("get-sheets").textContent = say(setup.pdf ? "page.download" : "page.print_sheets");
  byId("get-key").textContent = say(setup.pdf ? "page.download_key" : "page.print_key");
  byId("get-key").hidden = !apart;
  byId("other-puzzles").hidden = !reply.fields.some(({ name }) => name === "count");
  values.source = source;
  byId("avoid-none").hidden = !avoid.length;
  if (avoid.length && !byId("avoided").hasChildNodes()) showAvoided(avoid); // after a reload
}

function showAvoided(avoid, unread = 0) {
  notify(byId("avoided"), null, () => [
    html("p", {}, say("page.avoiding", { n: avoid.length })),
    unread && html("p", {}, say("page.lines_unread", { n: unread })),
  ]);
}

function refuse(problem) {
  notify(status, problem.error && "bad", () => problemText(problem));
  fields.blame(problem.field);
}

async function ask(wanted, signal) {
  const reply = await call("sheets", { values: withLesson(), made, wanted }, signal);
  made = reply.made;
  fields.blame(null);
  return reply;
}

function refresh(pause = 0) {
  previewing.abort();
  const { signal } = (previewing = new AbortController());
  const work = async () => {
    preview.ariaBusy = "true";
    paper.clear();
    await showForm();
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal.throwIfAborted();
    notify(status, null, () => say("page.making"));
    showPreview(await ask("preview", signal));
    if (setup.pdf) return;
    const documents = values.key_apart ? ["sheets", "key"] : ["sheets"];
    for (const wanted of documents) await paper.prepare(wanted, await ask(wanted, signal), signal);
  };
  previewed = language();
  lastPreview = attempt(work, (message, problem) => {
    if (signal.aborted) return;
    if (!message) previewed = null;
    preview.replaceChildren();
    picks.hidden = true;
    refuse(problem);
  }).then(() => signal.aborted || (preview.ariaBusy = "false"));
  return lastPreview;
}

function showPreview({ firstPages, pageCounts, warnings, rows }) {
  const figures = ["page.preview_sheets", "page.preview_key"].map((key, at) => {
    const caption = say(key, { n: pageCounts[at] });
    const image = html("img", { src: svgAddress(firstPages[at]), alt: say("page.first_page") });
    return html("figure", {}, html("figcaption", { class: "soft small" }, caption), image);
  });
  preview.replaceChildren(...figures);
  showPicks(rows);
  notify(status, inLanguage(warnings).length && "note", () => inLanguage(warnings));
}

function showPicks(rows) {
  const item = (row) => html("li", {}, lessons.puzzleSummary(row), lessons.tickBox(row));
  const tickAll = button(say("teach.tick_all"), () => lessons.add(...rows.map(({ id }) => id)));
  picks.hidden = values.source === "own";
  picks.querySelector("ol").replaceChildren(...rows.map(item));
  picks.querySelector(".controls").replaceChildren(tickAll);
}

/** Wait for the puzzles of the form as it is by then. */
async function previewDone() {
  for (let awaited; awaited !== lastPreview;) await (awaited = lastPreview);
}

async function deliver(wanted) {
  const work = async () => {
    if (previewed === null) refresh(); // the last try failed, perhaps for a passing cause
    // With the pages ready, nothing is awaited: Safari may block a `print()` that follows the tap.
    if (!paper.isReady(wanted)) await previewDone();
    if (!setup.pdf && wanted !== "list") return paper.isReady(wanted) && paper.printPages(wanted);
    const { name, pdf, text } = await ask(wanted);
    await save(name, pdf ? fromBase64(pdf, "application/pdf") : new Blob([text]));
    // A warning about the font matters more than this.
    if (status.dataset.tone !== "note") notify(status, "good", () => say("page.saved", { name }));
  };
  await attempt(work, (_, problem) => refuse(problem));
  status.scrollIntoView({ block: "nearest" });
}

async function avoidList(file) {
  const { ids, unread } = await call("avoid", { name: file.name, content: await toBase64(file) });
  const avoid = [...new Set([...(values.avoid ?? []), ...ids])];
  showAvoided(avoid, unread);
  change({ avoid });
}

onSubmit(byId("sheet"), () => {}); // the buttons say what is wanted
for (const wanted of ["sheets", "key", "list"])
  onPress(byId(`get-${wanted}`), () => deliver(wanted));
onPress(byId("other-puzzles"), () => change({ seed: newSeed() }));
onFile(byId("avoid"), byId("avoid-file"), (file) =>
  reporting(byId("avoided"), () => avoidList(file)),
);
byId("avoid-none").addEventListener("click", () => {
  notify(byId("avoided"));
  byId("avoid").focus();
  change({ avoid: [] });
});

byId("to-lessons").addEventListener("click", () => address.go({ place: "teach" }));
lessons.onChange(() => {
  const isShown = !byId("print-view").hidden;
  if (!isShown) previewed = null;
  else if (values.source === "own") refresh();
  else attempt(showForm, () => {}); // only the choice of lessons has changed
});

/** Go to this view, set to print a lesson: "own", or one of the course by its id. */
export function printLesson(source) {
  [values, previewed] = [{ ...values, source, title: "" }, null];
  address.go(home());
}

export const open = () => previewed === language() || refresh();
export const translate = open;
