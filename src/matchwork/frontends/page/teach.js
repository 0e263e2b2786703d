// The Lessons view: a lesson is titled and ordered, and goes on to the wall, a link or paper.
// It shows the teacher's current lesson, or the one of the course that the address names.

import * as address from "./address.js";
import { button, byId, html, onFile, onPress, onSubmit } from "./dom.js";
import { save } from "./download.js";
import { toBase64 } from "./encoding.js";
import * as lessons from "./lessons.js";
import { notify, reporting } from "./notices.js";
import { printLesson } from "./print.js";
import { showCode } from "./qr.js";
import { call, say } from "./service.js";
import * as wall from "./wall.js";

export const places = ["teach"];

const [form, status, list] = ["teach", "teach-status", "teach-rows"].map(byId);
const { which, title, idea } = form.elements;

let courseId = null;
let shown = null; // the service's last reply
let loading = Promise.resolve();

const titleOf = (lesson) => lesson.title || say("teach.untitled");

function load() {
  for (const field of [title, idea]) {
    const text = lessons.current()[field.name];
    if (!courseId && field.value !== text) field.value = text;
  }
  form.classList.toggle("of-course", Boolean(courseId));
  list.ariaBusy = "true";
  const mine = reporting(status, async () => {
    const reply = await call("lesson", { chosen: courseId ?? lessons.current() }).catch((error) => {
      if (courseId && error.message) show(null, false); // the course has no such lesson
      throw error;
    });
    if (mine === loading) paint((shown = reply));
  });
  return (loading = mine);
}

function paint({ course, kept, rows }) {
  const option = ([value, text]) => html("option", { value }, text);
  const group = (key, choices) => html("optgroup", { label: say(key) }, ...choices.map(option));
  const own = lessons.all().map((one, rank) => [rank, `${titleOf(one)} (${one.ids.length})`]);
  which.replaceChildren(group("teach.mine", own), group("teach.course", course));
  which.value = courseId ?? 0;
  byId("teach-idea").textContent = courseId ? kept.idea : "";
  byId("teach-uses").hidden = byId("teach-save").hidden = !rows.length;
  const focused = list.contains(document.activeElement) && document.activeElement.name;
  list.replaceChildren(...rows.map((row, at) => item(row, kept.ids[at])));
  if (focused) form.elements[focused]?.focus();
  list.ariaBusy = "false";
}

/** `id` is the puzzle's as the lesson keeps it. */
function item(row, id) {
  const control = (name, sign, step) => {
    const label = say(`teach.${name}`, row);
    const attributes = { name: `${name} ${id}`, class: "quiet", "aria-label": label, title: label };
    // The second half of a double tap would hit the row that has taken this one's place.
    return button(sign, ({ detail }) => detail > 1 || move(id, step), attributes);
  };
  const controls = [control("up", "↑", -1), control("down", "↓", 1), control("out", "✕", null)];
  return html("li", {}, lessons.puzzleSummary(row), ...(courseId ? [] : controls));
}

/** With no step, the puzzle is taken out. */
function move(id, step) {
  const at = lessons.current().ids.indexOf(id);
  const ids = lessons.current().ids.filter((one) => one !== id);
  if (step && at >= 0) ids.splice(Math.max(0, at + step), 0, id);
  lessons.edit({ ids });
}

const show = (lesson, anew = true) => address.go({ place: "teach", lesson }, anew);

function begin(lesson) {
  lessons.begin(lesson);
  show(null);
}

/** Call `use` with the lesson as it now is, if it has the part that is `needed`. */
function onUse(id, needed, use) {
  onPress(byId(id), async () => {
    await loading;
    notify(status);
    if (shown?.[needed]) await reporting(status, () => use(shown));
    else notify(status, "bad", () => shown?.refusal);
  });
}

onUse("teach-project", "link", ({ link }) => wall.start(link));
onUse("teach-share", "link", ({ link, title }) => showCode(link, title));
onUse("teach-print", "text", () => printLesson(courseId ?? "own"));
onUse("teach-save", "text", ({ name, text }) => save(name, new Blob([text])));
onUse("teach-copy", "kept", ({ kept }) => begin(kept));
onPress(byId("teach-new"), () => {
  begin();
  title.focus();
});
onPress(byId("teach-delete"), () => {
  const gone = lessons.current();
  lessons.removeCurrent();
  notify(status, "note", () => [
    html("span", {}, say("teach.deleted", { title: titleOf(gone) })),
    button(say("play.undo"), () => begin(gone)),
  ]);
  status.scrollIntoView({ block: "nearest" });
});
onFile(byId("teach-open"), byId("teach-file"), (file) =>
  reporting(status, async () =>
    begin(await call("open_lesson", { name: file.name, content: await toBase64(file) })),
  ),
);
onSubmit(form, () => {});
for (const field of [title, idea])
  field.addEventListener("input", () => lessons.edit({ [field.name]: field.value }));
which.addEventListener("change", () => {
  const { value } = which;
  const isOwn = which.firstChild.contains(which.selectedOptions[0]);
  if (isOwn) lessons.switchTo(Number(value));
  show(isOwn ? null : value);
});
lessons.onChange(() => byId("teach-view").hidden || load());

export function open({ lesson }) {
  [courseId, shown] = [lesson, null];
  notify(status);
  return load();
}

export const translate = load;
