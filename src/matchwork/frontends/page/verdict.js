// A finished search on the screen: its words, its answers a page at a time, and its advice.

import * as address from "./address.js";
import * as ask from "./ask.js";
import { thumbnail } from "./board.js";
import { button, byId, html } from "./dom.js";
import { inLanguage, notify, reporting } from "./notices.js";
import { call, say } from "./service.js";

const TONES = { answers: "good", true: "note", none: "bad", cut: "note" };
const ANSWERS_A_PAGE = 12;

const line = (text) => text && html("p", { class: "small" }, text);

export function announce(state, tone, content) {
  byId("verdict").dataset.state = state;
  notify(byId("verdict"), tone, content);
}

export class Verdict {
  #page = 0;
  #paintings = 0;
  #shown = null;

  /** `found` is the service's reply to `solve`. */
  constructor(found) {
    this.found = found;
    this.answers = found.answers.flatMap(([id, texts]) => texts.map((text) => [id, text]));
    this.rank = this.answers.length && found.state !== "true" ? 0 : null;
  }

  /** The answer on the board, as the call `picture` takes it. */
  get shown() {
    return this.#shown;
  }

  /** Whatever is still on its way to the screen is dropped. */
  discard() {
    this.#paintings++;
  }

  async paint() {
    const { found, answers, rank } = this;
    const mine = ++this.#paintings;
    const first = this.#page * ANSWERS_A_PAGE;
    const { titles, chosen, pictures } = await call("show", {
      listed: answers.slice(first, first + ANSWERS_A_PAGE),
      chosen: answers[rank] ?? null,
      pictured: found.alternatives.map((one) => one.pictured),
      width: ask.board.width,
    });
    if (mine !== this.#paintings) return;
    const focused = byId("verdict").contains(document.activeElement) && document.activeElement.id;
    announce(found.state, TONES[found.state], () => {
      const [headline, ...more] = inLanguage(found.lines);
      return [
        html("strong", {}, headline),
        ...more.map((text) => html("p", {}, text)),
        titles.length && this.#list(titles, first),
        !found.written && chosen && line(chosen.title),
        answers.length > ANSWERS_A_PAGE && this.#pager(),
        found.level && line(inLanguage(found.level)),
        ...found.alternatives.map((one, at) => alternative(one, pictures[at])),
        ...inLanguage(found.remarks).map(line),
      ];
    });
    if (focused) byId(focused)?.focus({ preventScroll: true });
    ask.draw(chosen);
    this.#shown = chosen && { id: answers[rank][0], answer: answers[rank][1], rank: rank + 1 };
    byId("uses").hidden = false;
    byId("save-answer").hidden = !chosen;
    byId("play-this").hidden = !found.playable;
    byId("keep").hidden = !found.keepable;
  }

  #choose(rank) {
    this.rank = rank;
    this.#page = Math.floor(rank / ANSWERS_A_PAGE);
    return reporting(byId("used"), () => this.paint());
  }

  #list(titles, first) {
    const choices = titles.map((title, at) => {
      const rank = first + at;
      const attributes = { id: `answer-${rank}`, "aria-pressed": rank === this.rank };
      return button(
        this.found.written ? title : `${rank + 1}`,
        () => this.#choose(rank),
        attributes,
      );
    });
    return html("div", { class: "answers" }, ...choices);
  }

  #pager() {
    const pages = Math.ceil(this.answers.length / ANSWERS_A_PAGE);
    const turnTo = (page) => this.#choose(((page + pages) % pages) * ANSWERS_A_PAGE);
    const step = (id, text, by) =>
      button(text, () => turnTo(this.#page + by), { id, "aria-label": say(`page.${id}`) });
    const jump = () => turnTo(Math.min(Math.max(parseInt(number.value) || 1, 1), pages) - 1);
    const number = html("input", {
      id: "answer-page",
      form: "", // so that Enter does not start the search again
      inputmode: "numeric",
      size: `${pages}`.length + 1,
      value: this.#page + 1,
      "aria-label": say("page.page_of_answers"),
      change: jump,
    });
    const of = html("span", {}, say("page.of_pages", { n: pages }));
    return html(
      "div",
      { class: "pager" },
      step("earlier", "‹", -1),
      number,
      of,
      step("later", "›", 1),
    );
  }
}

function alternative({ id, texts }, scene) {
  const tryIt = () => address.go({ place: "solve", id });
  const element = button(inLanguage(texts), tryIt, { class: "alternative" });
  if (scene) element.append(thumbnail(scene));
  return element;
}
