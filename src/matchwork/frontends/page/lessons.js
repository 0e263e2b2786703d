// The teacher's own lessons, which the browser keeps, and the ticks that fill the current one.
// A lesson is `{ title, idea, ids }`, and perhaps the ID of an `example`. The first is current.

import * as address from "./address.js";
import { thumbnail } from "./board.js";
import { byId, html } from "./dom.js";
import { say, setup } from "./service.js";
import { SITE_SUFFIX } from "./storage.js";

const KEY = `matchwork.lessons${SITE_SUFFIX}`;
const BLANK = { title: "", idea: "", ids: [] };
const listeners = [];

let unsaved = null; // all of them, once the browser has refused to store them

/** Always from the store, as another tab may have changed them. */
export function all() {
  try {
    const kept = unsaved ?? JSON.parse(localStorage.getItem(KEY));
    const usable = kept.filter((one) => Array.isArray(one?.ids));
    return usable.length ? usable.map((one) => ({ ...BLANK, ...one })) : [BLANK];
  } catch {
    return [BLANK];
  }
}

export const current = () => all()[0];
export const onChange = (listener) => listeners.push(listener);

function keep(lessons) {
  const wanted = lessons.filter((one, at) => !at || one.ids.length || one.title || one.idea);
  try {
    localStorage.setItem(KEY, JSON.stringify(wanted));
    unsaved = null;
  } catch {
    dispatchEvent(new Event("storagerefused"));
    unsaved = wanted;
  }
  announce();
}

export const edit = (changes) => keep([{ ...current(), ...changes }, ...all().slice(1)]);
export const add = (...ids) => edit({ ids: [...new Set([...current().ids, ...ids])] });
export const begin = (lesson = BLANK) => keep([lesson, ...all()]);
export const removeCurrent = () => keep(all().slice(1));
export const switchTo = (rank) => keep([all()[rank], ...all().filter((_, at) => at !== rank)]);

export function tickBox({ id, title }) {
  const change = () =>
    box.checked ? add(id) : edit({ ids: current().ids.filter((one) => one !== id) });
  const label = say("teach.tick", { title });
  const box = html("input", { type: "checkbox", value: id, "aria-label": label, change });
  box.checked = current().ids.includes(id);
  return html("label", { class: "lesson-tick", title: label }, box);
}

export function puzzleSummary({ title, task, scene }) {
  const name = scene ? thumbnail(scene) : html("b", {}, title);
  return html("div", {}, name, html("p", { class: "soft small" }, task));
}

/** The button that leads to the lesson. It is there only once a puzzle is ticked. */
export function showTray() {
  const n = current().ids.length;
  byId("tray").hidden = !n;
  byId("tray").textContent = say("teach.tray", { n });
}

function announce() {
  const { ids } = current();
  for (const box of document.querySelectorAll(".lesson-tick input"))
    box.checked = ids.includes(box.value);
  showTray();
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => key === KEY && setup.words && announce());
byId("tray").addEventListener("click", () => address.go({ place: "teach", lesson: null }));
