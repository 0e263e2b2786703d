// A finished search on the screen: its words, its answers a page at a time, and its advice.

import * as address from "./address.js";
import * as ask from "./ask.js";
import { thumbnail } from "./board.js";
import { button, byId, html } from "./dom.js";
import { inLanguage, notify, reporting } from "./notices.js";
import { call, say } from "./service.js";

const TONES = { answers: "good", true: "note", none: "bad", cut: "note" };
const how = byId("how");

const line = (text) => text && html("p", { class: "small" }, text);

export function announce(state, tone, content) {
  byId("verdict").dataset.state = state;
  notify(byId("verdict"), tone, content);
}

/** A button for each rule that is not the usual one, which clears it. */
export function rulesInForce() {
  const outOfView = ask.unusualRules().filter((rule) => rule.texts);
  const buttons = outOfView.map((rule) => {
    const element = button(inLanguage(rule.texts), () =>
      ask.edit({ [rule.name]: rule.default }, true),
    );
    element.prepend(html("span", { class: "unseen" }, `${say("page.drop_rule")} `));
    return element;
  });
  return buttons.length && html("div", { class: "in-force" }, ...buttons);
}

export class Verdict {
  #paintings = 0;
  #rank; // which kind of answer is on the board, if any
  #image = 0; // which of the answers of that kind

  /** `found` is the `verdict` in the service's reply to `solve`. */
  constructor(found) {
    this.found = found;
    this.#rank = found.shown.chosen ? 0 : null;
  }

  /** The answer on the board, as the call `picture` takes it. */
  get shown() {
    const { id, kinds } = this.found;
    return { id, answer: kinds[this.#rank]?.[this.#image] ?? null, rank: this.#rank + 1 };
  }

  get #page() {
    return Math.floor(this.#rank / this.found.pageSize);
  }

  /** Whatever is still on its way to the screen is dropped. */
  discard() {
    this.#paintings++;
  }

  async fetchAndPaint() {
    const { id, kinds, pageSize } = this.found;
    const mine = ++this.#paintings;
    const first = this.#page * pageSize;
    const listed = kinds.slice(first, first + pageSize).map(([answer]) => answer);
    const width = ask.board.width;
    const shown = await call("show", { id, listed, chosen: this.shown.answer, width });
    if (mine === this.#paintings) this.paint(shown);
  }

  paint({ titles, chosen } = this.found.shown) {
    const { found } = this;
    const focused = byId("verdict").contains(document.activeElement) && document.activeElement.id;
    how.textContent = chosen?.moves ?? "";
    announce(found.state, TONES[found.state], () => {
      const [headline, ...more] = inLanguage(found.lines);
      const details = [
        rulesInForce(),
        ...more.map((text) => html("p", {}, text)),
        titles.length && this.#list(titles),
        found.kinds.length > found.pageSize && this.#pager(),
        !found.written && chosen && line(chosen.title),
        how,
        found.kinds[this.#rank]?.length > 1 && this.#nextImage(),
        found.level && line(inLanguage(found.level)),
        ...found.alternatives.map(alternative),
        ...inLanguage(found.remarks).map(line),
      ];
      return [html("strong", {}, headline), html("div", { class: "details" }, ...details)];
    });
    if (focused) byId(focused)?.focus({ preventScroll: true });
    ask.draw(true, chosen);
    byId("uses").hidden = false;
    byId("save-answer").hidden = !chosen;
    byId("play-this").hidden = !found.playable;
    byId("keep").hidden = !found.keepable;
  }

  #choose(rank, image = 0) {
    [this.#rank, this.#image] = [rank, image];
    return reporting(byId("used"), () => this.fetchAndPaint());
  }

  #list(titles) {
    const choices = titles.map((title, at) => {
      const rank = this.#page * this.found.pageSize + at;
      const attributes = { id: `answer-${rank}`, "aria-pressed": rank === this.#rank };
      const text = this.found.written ? title : `${rank + 1}`;
      return button(text, () => this.#choose(rank), attributes);
    });
    return html("div", { class: "answers" }, ...choices);
  }

  #nextImage() {
    const n = this.found.kinds[this.#rank].length;
    const next = () => this.#choose(this.#rank, (this.#image + 1) % n);
    return button(say("page.next_image", { at: this.#image + 1, n }), next, { id: "next-image" });
  }

  #pager() {
    const { kinds, pageSize } = this.found;
    const pages = Math.ceil(kinds.length / pageSize);
    const turnTo = (page) => this.#choose(((page + pages) % pages) * pageSize);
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

function alternative({ id, texts, scene }) {
  const tryIt = () => address.go({ place: "solve", id });
  const element = button(inLanguage(texts), tryIt, { class: "alternative" });
  if (scene) element.append(thumbnail(scene));
  return element;
}
