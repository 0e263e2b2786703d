// The Solve view: from the form or the address to a search, and from its verdict onward.

import * as address from "./address.js";
import * as ask from "./ask.js";
import { button, byId, html, keepInPlace, onPress, onSubmit } from "./dom.js";
import { savePicture } from "./download.js";
import { inLanguage, notify, problemText, reporting } from "./notices.js";
import * as picture from "./picture.js";
import * as play from "./play.js";
import { attempt, call, say, setup } from "./service.js";
import { share } from "./share.js";
import { announce, Verdict } from "./verdict.js";

const SHOWN_AROUND_A_FAULT = 20;

export const places = ["solve"];
export const keepsPlace = true;

let asked = null; // the ID that is being solved, or has been
let verdict = null;
let search = new AbortController();

const isShown = () => !byId("solve-view").hidden;

export const home = () => ({ place: "solve", id: asked });

/** Drop the last question and all that was said of it, and do `work` for a new one. */
async function begin(work) {
  search.abort();
  verdict?.discard();
  verdict = null;
  const { signal } = (search = new AbortController());
  const result = byId("result");
  // Until there is something new to show, what lies below stays where it is.
  result.style.minHeight = `${result.offsetHeight}px`;
  announce("", null);
  notify(byId("used"));
  picture.forget();
  byId("uses").hidden = true;
  await attempt(
    () => work(signal),
    (_, problem) => signal.aborted || refuse(problem),
  );
  if (!signal.aborted) result.style.minHeight = "";
}

/** The address follows the form. Back returns to the last puzzle that was solved. */
function note(id) {
  if (isShown()) address.note({ place: "solve", id }, asked !== null);
  asked = id;
}

function update(solving, jumpToFault = false) {
  return begin(async (signal) => {
    const reply = await ask.refresh(solving);
    if (!reply || signal.aborted) return;
    note(solving ? reply.id : null);
    ask.fields.blame(reply.refusal?.field, jumpToFault, reply.refusal?.error);
    await proceed(reply, solving, signal);
  });
}

async function proceed({ id, refusal }, solving, signal) {
  ask.draw();
  if (refusal) return refuse(refusal);
  if (!solving) return;
  announce("searching", null, () => [
    html("span", {}, say("page.searching")),
    button(say("page.cancel"), cancel),
  ]);
  verdict = new Verdict(await call("solve", { id }, signal));
  if (isShown()) await verdict.paint();
}

function cancel() {
  begin(() => announce("cancelled", "note", () => html("strong", {}, say("page.cancelled"))));
  ask.form.querySelector(".primary").focus({ preventScroll: true });
}

function refuse(problem) {
  const { input: typed, position, goals = [], error } = problem;
  ask.draw();
  if (!error) return announce("", null);
  const offer = (goal) => button(say(`goal.${goal ?? "none"}`), () => ask.edit({ goal }, true));
  const unreadable = typed !== undefined && !goals.length;
  announce("unreadable", "note", () => [
    unreadable && html("strong", {}, say("page.unreadable")),
    html("p", {}, problemText(problem)),
    unreadable && position !== null && marked([...typed], position),
    goals.length && html("div", { class: "controls" }, ...goals.map(offer)),
  ]);
}

function marked(symbols, at) {
  const part = (start, end) => symbols.slice(Math.max(0, start), end).join("");
  const [before, after] = [
    part(at - SHOWN_AROUND_A_FAULT, at),
    part(at + 1, at + SHOWN_AROUND_A_FAULT),
  ];
  return html("code", {}, before, html("mark", {}, symbols[at]), after);
}

function follow(id) {
  asked = id;
  return begin(async (signal) => {
    const { values, refusal } = id ? await call("follow", { id }) : { values: {} };
    signal.throwIfAborted();
    ask.write(values);
    const solving = Boolean(ask.typed()) && !refusal;
    const reply = await ask.refresh(solving);
    if (reply && !signal.aborted)
      await proceed({ ...reply, ...(refusal && { refusal }) }, solving, signal);
  });
}

/** Lay out again what is there. A search or a reading goes on meanwhile. */
const repaint = () =>
  reporting(byId("used"), async () => {
    if (!(await ask.refresh())) return;
    if (verdict) await verdict.paint();
    else ask.draw();
  });

export function open({ id }) {
  byId("pick").hidden = !setup.reads_pictures;
  if (id === asked) return repaint();
  scrollTo(0, 0);
  return follow(id);
}

export const resize = repaint;
export const translate = repaint;

async function save(subject) {
  const { name, svg } = await call("picture", subject);
  await savePicture(`${name}.png`, svg);
}

const uses = {
  "play-this": ({ found }) => play.start(found.id, true),
  async keep({ found }) {
    const { texts } = await call("add", { id: found.id });
    notify(byId("used"), null, () => inLanguage(texts));
  },
  "save-picture": ({ found }) => save({ id: found.id }),
  "save-answer": ({ shown }) => save(shown),
  "share-solved": ({ found: { id, playable } }) =>
    share({ place: playable ? "play" : "solve", id }, byId("used")),
};
for (const [id, use] of Object.entries(uses))
  onPress(byId(id), () => reporting(byId("used"), () => use(verdict)));

ask.onEdit(update);
onSubmit(ask.form, () => {
  if (matchMedia("(pointer: coarse)").matches) ask.input.blur(); // the keyboard would hide the verdict
  update(true, true);
});
keepInPlace(byId("options"), byId("result"));
picture.listen(() => isShown() || address.go(home()));
