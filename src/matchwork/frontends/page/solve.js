// The Solve view: from the form or the address to a search, and from its verdict onward.

import * as address from "./address.js";
import * as ask from "./ask.js";
import { button, byId, html, keepInPlace, onPress, onSubmit } from "./dom.js";
import { savePicture } from "./download.js";
import * as lessons from "./lessons.js";
import { inLanguage, notify, problemText, reporting } from "./notices.js";
import * as picture from "./picture.js";
import * as play from "./play.js";
import { attempt, call, language, say, setup } from "./service.js";
import { share } from "./share.js";
import { announce, rulesInForce, Verdict } from "./verdict.js";

const SHOWN_AROUND_A_FAULT = 20;
const SLOW_SEARCH_MS = 400;

export const places = ["solve"];
export const keepsPlace = true;

let asked; // the ID that is being solved, or has been; null for none
let solving = false;
let verdict = null;
let search = new AbortController();

const isShown = () => !byId("solve-view").hidden;

export const home = () => ({ place: "solve", id: asked ?? null });

/** Drop the last question and all that was said of it. Returns the signal for the next. */
function drop() {
  search.abort();
  verdict?.discard();
  [verdict, solving, search] = [null, false, new AbortController()];
  announce("", null);
  notify(byId("used"));
  picture.forget();
  byId("uses").hidden = true;
  return search.signal;
}

/** The address follows the form. Back returns to the last puzzle that was solved. */
function note(id) {
  if (isShown()) address.note({ place: "solve", id }, Boolean(asked));
  asked = id;
}

/** Show the form's new question, and with `solve` its verdict. A link's address stays as it is. */
async function update(solve, { byLink = false, jumpToFault = false } = {}) {
  // Until there is something new to show, the rules below stay where they are.
  ask.form.style.minHeight = `${ask.form.offsetHeight}px`;
  const signal = drop();
  const take = (reply) => {
    if (!reply || signal.aborted) return;
    solving = reply.solving;
    if (!byLink) note(solving || reply.refusal ? reply.id : null);
    ask.fields.blame(reply.refusal?.field, jumpToFault, reply.refusal?.error);
    if (reply.refusal) refuse(reply.refusal);
    else if (!solving) announce("", null);
    if (reply.verdict) verdict = new Verdict(reply.verdict);
    else if (!verdict && !reply.refusal) ask.draw(solving);
  };
  await attempt(
    async () => (solve ? find(take, signal) : take(await ask.send("ask"))),
    (_, problem) => signal.aborted || refuse(problem),
  );
  if (signal.aborted) return;
  ask.form.style.minHeight = "";
  if (solve && !ask.form.querySelector("[aria-invalid]"))
    byId("verdict").firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** One call brings the form and the verdict. Only during a slow search is the form fetched apart. */
async function find(take, signal) {
  solving = true;
  announce("searching", null, () => [
    html("span", {}, say("page.searching")),
    button(say("page.cancel"), cancel),
  ]);
  const layout = () => `${language()} ${innerWidth}`;
  const before = layout();
  const showForm = async () => take(await ask.send("ask", { solving: true }));
  const slow = setTimeout(() => reporting(byId("used"), showForm), SLOW_SEARCH_MS);
  take(await ask.send("solve", {}, signal).finally(() => clearTimeout(slow)));
  if (!isShown() || signal.aborted) return;
  if (layout() === before) verdict?.paint();
  else await repaint();
}

function cancel() {
  drop();
  ask.form.style.minHeight = "";
  announce("cancelled", "note", () => html("strong", {}, say("page.cancelled")));
  ask.form.querySelector(".primary").focus({ preventScroll: true });
  repaint();
}

function refuse(problem) {
  const { input: typed, position, goals = [], error } = problem;
  solving = false;
  ask.draw(false);
  if (!error) return announce("", null);
  const offer = (goal) => button(ask.nameOfGoal(goal), () => ask.edit({ goal }, true));
  const unreadable = typed !== undefined && !goals.length;
  announce("unreadable", "note", () => [
    unreadable && html("strong", {}, say("page.unreadable")),
    html("p", {}, problemText(problem)),
    unreadable && position !== null && marked([...typed], position),
    goals.length && html("div", { class: "controls" }, ...goals.map(offer)),
    !unreadable && !goals.length && rulesInForce(),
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

/** Lay out again what is there. A search or a reading goes on meanwhile. */
const repaint = () =>
  reporting(byId("used"), async () => {
    if (!(await ask.send("ask"))) return;
    if (verdict) await verdict.fetchAndPaint();
    else ask.draw(solving);
  });

export function open({ id }) {
  byId("pick").hidden = !setup.reads_pictures;
  if (id === asked) return repaint();
  scrollTo(0, 0);
  asked = id;
  ask.follow(id);
  return update(Boolean(id), { byLink: true });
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
  "to-lesson"({ found }) {
    lessons.add(found.id);
    notify(byId("used"), null, () => say("teach.added"));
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
  update(true, { jumpToFault: true });
});
keepInPlace(byId("options"), ask.form);
// The headline sticks just below the board, so the style sheet needs the board's height.
new ResizeObserver(([{ target }]) =>
  ask.form.style.setProperty("--board-height", `${target.offsetHeight}px`),
).observe(ask.board.element.parentElement);
picture.listen(() => isShown() || address.go(home()));
