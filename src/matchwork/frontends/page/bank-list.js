// The bank's rows. One that is removed stays in its place, with an Undo of its own.

import * as address from "./address.js";
import { thumbnail } from "./board.js";
import { arrange, html, onPress } from "./dom.js";
import { tickBox } from "./lessons.js";
import * as play from "./play.js";
import { attempt, call, language, say } from "./service.js";

export class EntryList {
  #element;
  #onChange;
  #rows = [];
  #filter = null;
  #removed = new Map();
  #items = new Map();

  constructor(element, onChange) {
    this.#element = element;
    this.#onChange = onChange;
  }

  get lastRank() {
    return this.#rows.at(-1)?.rank ?? null;
  }

  /** `filter` tells one filter from another: a removed row shows under the one that listed it. */
  show(rows, filter, appended) {
    this.#rows = appended ? [...this.#rows, ...rows] : rows;
    this.#filter = filter;
    for (const { number } of rows) this.#removed.delete(number);
    this.#paint();
  }

  #paint() {
    const gone = [...this.#removed.values()].filter(({ filter }) => filter === this.#filter);
    const rows = [...this.#rows, ...gone].sort((one, other) => other.rank - one.rank);
    this.#items = new Map(rows.map((row) => [row.number, this.#item(row)]));
    arrange(this.#element, [...this.#items.values()]);
  }

  /** A row that has not changed keeps its element, so that a tap on it is not lost. */
  #item(row) {
    const item = this.#items.get(row.number) ?? html("li");
    const description = language() + JSON.stringify(row);
    if (item.description === description) return item;
    const focused = item.contains(document.activeElement);
    item.description = description;
    item.style.minHeight = row.height ? `${row.height}px` : "";
    item.replaceChildren(...(row.filter ? this.#undoable(row) : this.#kept(row, item)));
    if (focused) item.lastChild.focus({ preventScroll: true });
    return item;
  }

  #kept(row, item) {
    const { id, title, scene, summary, rules, playable, teachable } = row;
    const remove = async () => {
      await call("remove", { number: row.number });
      this.#rows = this.#rows.filter(({ number }) => number !== row.number);
      const { height } = item.getBoundingClientRect();
      this.#removed.set(row.number, { ...row, kept: row, filter: this.#filter, height });
    };
    const detail = (text) => text && html("p", { class: "soft small" }, text);
    return [
      html("div", {}, scene && thumbnail(scene), html("b", {}, title), detail(summary)),
      detail(rules) || "",
      teachable ? tickBox(row) : "",
      playable
        ? named("page.play", title, () => play.start(id))
        : named("page.solve", title, () => address.go({ place: "solve", id })),
      this.#changing(named("page.remove", title, null, "quiet owner"), remove),
    ];
  }

  #undoable(row) {
    const restore = async () => {
      await call("restore", { number: row.number });
      this.#removed.delete(row.number);
      this.#rows.push(row.kept);
    };
    const text = html("p", { class: "soft", role: "status" }, say("page.removed", row));
    return [html("div", {}, text), this.#changing(named("play.undo", row.title), restore)];
  }

  /** What goes wrong is said in the row itself, where the user is looking. */
  #changing(control, change) {
    const complain = (message) => {
      const words = control.closest("li").firstChild;
      words.querySelector("[role=alert]")?.remove();
      words.append(
        html(
          "p",
          { class: "status small", "data-tone": "bad", role: "alert" },
          message || say("page.unreachable"),
        ),
      );
    };
    const work = async () => {
      await change();
      this.#paint();
      this.#onChange();
    };
    return onPress(control, () => attempt(work, complain));
  }
}

function named(key, title, click = null, style = "") {
  const attributes = { type: "button", class: style, "aria-label": `${say(key)} ${title}` };
  return html("button", click ? { ...attributes, click } : attributes, say(key));
}
