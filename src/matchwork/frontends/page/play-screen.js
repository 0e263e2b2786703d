// Paints the service's reply in the Play view.

import { Board, thumbnail } from "./board.js";
import { button, byId, html, tell } from "./dom.js";
import { showFlames, showGuide, starRow } from "./flair.js";
import { Hand } from "./hand.js";
import { showMap } from "./map.js";
import { NumberPad } from "./number-pad.js";
import { language, say } from "./service.js";

const write = (id, text = "") => (byId(id).textContent = text);

// Not `disabled`, which would take the focus away from the last Undo.
const allow = (id, possible) => (byId(id).ariaDisabled = String(!possible));

function field({ name, label, value, options }) {
  if (!options.length) {
    const box = html("input", { type: "checkbox", name });
    box.checked = value;
    return html("label", { class: "tick wide" }, box, html("span", {}, label));
  }
  const choices = options.map(([one, text]) =>
    html("option", { value: JSON.stringify(one) }, text),
  );
  const select = html("select", { name }, ...choices);
  select.value = JSON.stringify(value);
  return html("label", {}, html("span", {}, label), select);
}

/** A form that shows these fields already is left alone, so that an open list stays open. */
function showFields(form, fields) {
  const shown = [...form.elements].map((one) => (one.options ? one.value : `${one.checked}`));
  const inStep = fields.every(({ value }, at) => JSON.stringify(value) === shown[at]);
  if (!isNews(form, fields) && inStep) return;
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  form.replaceChildren(...fields.map(field));
  if (focused) form.elements[focused]?.focus();
}

const painted = new WeakMap();

/** Whether the element was last painted from something else. */
function isNews(element, content) {
  const before = painted.get(element);
  return painted.set(element, language() + JSON.stringify(content)).get(element) !== before;
}

export class PlayScreen {
  #board = new Board(byId("board"), { unit: 92 });
  #game;
  #hand;
  #pad;
  #painted = null;

  /** `game` has `inTurn(work)`, `act(name, details)` and `go(seat)`. */
  constructor(game) {
    this.#game = game;
    this.#pad = new NumberPad(byId("pad"), (number) => this.#do("say", { number }));
    this.#hand = new Hand(this.#board, game);
    byId("board").addEventListener("click", () => {
      const scene = byId("game").classList.contains("example") && this.#painted?.scene;
      if (scene) this.#board.showScene(scene); // once more, for whoever missed it
    });
  }

  /** The room for a row of the board. */
  get width() {
    // A summary or the map hides the board, which then measures nothing.
    const { hidden } = byId("game");
    byId("game").hidden = false;
    const { width } = this.#board;
    byId("game").hidden = hidden;
    return width;
  }

  showSeat({ mode, link }) {
    byId("play-view").dataset.mode = link ? "link" : mode;
    for (const choice of byId("modes").children)
      choice.setAttribute("aria-pressed", choice.value === mode && link === null);
  }

  showWaiting() {
    tell(byId("status"), null, say("play.dealing"));
  }

  /** With null there is no puzzle, and only the way on. */
  show(reply) {
    const { game = null, summary = null, lesson = null, map = null } = reply ?? {};
    const hasSummary = Boolean(summary || lesson?.rows.length);
    const ended = hasSummary && byId("summary").hidden;
    const began = !hasSummary && byId("summary").contains(document.activeElement);
    if (reply) this.showSeat(reply.seat);
    byId("game").hidden = hasSummary || Boolean(map);
    byId("summary").hidden = !hasSummary;
    if (!map) byId("map").replaceChildren();
    this.#showLesson(lesson);
    this.#showAround(reply ?? {});
    this.#showWords(game);
    this.#showBoard(game);
    if (hasSummary) this.#showSummary(reply);
    if (ended) byId("summary-title").focus();
    if (began) byId("next").focus();
    if (map) showMap(reply, this.#game);
  }

  /** For the moment of a win, and not for a won game that is shown again. */
  celebrate(game) {
    showFlames(game.scene ? [] : game.view.sticks);
    byId("stars").classList.add("fresh");
  }

  #do(name, details) {
    return this.#game.inTurn(() => this.#game.act(name, details));
  }

  #showAround({ fields = [], calendar, ...reply }) {
    const inLesson = byId("play-view").dataset.mode === "lesson";
    write("next", reply.onward ?? say(inLesson ? "play.to_map" : "play.new"));
    write("score", reply.badge);
    write("run", calendar ? reply.run : "");
    write("progress", reply.progress);
    write("choice-note", reply.choiceNote);
    byId("modes").querySelector("[value=daily]").classList.toggle("done", Boolean(reply.dailyDone));
    showFields(
      byId("kind"),
      fields.filter((one) => one.first),
    );
    showFields(
      byId("choice"),
      fields.filter((one) => !one.first),
    );
    byId("calendar").hidden = !calendar;
    if (calendar && isNews(byId("calendar"), calendar)) this.#showCalendar(calendar);
  }

  #showLesson(lesson) {
    const pip = (stars, at) =>
      html("i", { "data-stars": stars, class: at === lesson.page ? "here" : "" });
    byId("lesson").hidden = !lesson;
    byId("lesson").title = say("play.overview");
    byId("game").classList.toggle("first", Boolean(lesson?.is_first));
    byId("game").classList.toggle("example", Boolean(lesson?.is_example));
    write("lesson-title", lesson?.title);
    write("lesson-position", lesson?.rows.length ? "" : lesson?.position);
    byId("pips").replaceChildren(...(lesson?.stars.map(pip) ?? []));
  }

  #showCalendar({ weekdays, days }) {
    const cell = ({ date, text, state, label, chosen }) => {
      const pick = () => this.#game.go({ mode: "daily", day: date });
      const day = button(text, pick, { class: state, "aria-label": label, "aria-pressed": chosen });
      day.disabled = state === "future";
      return day;
    };
    const heads = weekdays.map((name) => html("span", { class: "soft small" }, name));
    byId("calendar").replaceChildren(...heads, ...days.map(cell));
  }

  #showBoard(game) {
    const board = this.#board;
    const fresh = game?.id !== this.#painted?.id;
    const picture = (one) => JSON.stringify(one?.scene && [one.scene, one.won]);
    const sameScene = picture(game) === picture(this.#painted);
    if (fresh || !sameScene) board.clear();
    this.#painted = game;
    byId("board").classList.toggle("won", Boolean(game?.won));
    if (game?.scene) {
      if (fresh || !sameScene) board.showScene({ ...game.scene, turned: game.won });
    } else if (game) {
      board.showTable(game.view, [game.marked_stick, game.marked_place].filter(Boolean));
      if (fresh && game.view.turned) board.turnOver();
    }
    const asksNumber = Boolean(game?.view.asks_number);
    this.#hand.see(game?.scene || asksNumber ? null : game);
    this.#pad.show(asksNumber, { open: !game?.won, fresh });
    showGuide(game?.guide, game?.held !== null);
    if (fresh || !game?.won) showFlames([]);
  }

  #showWords(game) {
    const [headline, ...more] = game?.remarks ?? [];
    const small = (text) => html("span", { class: "small" }, text);
    tell(byId("status"), game?.tone === "plain" ? null : game?.tone, headline, ...more.map(small));
    byId("board").setAttribute("aria-label", game?.title ?? "");
    write("goal", game?.task);
    write("limits", game?.limits);
    write("level", game?.level);
    write("moves-left", game?.moves_left);
    write("tally", game?.scene ? "" : game?.view.tally);
    write("found", game?.answers);
    write("moves", game?.moves);
    const isShowing = game?.scene && !game.won && !game.view.asks_number;
    write("reveal", say(isShowing ? "play.next_answer" : "play.show"));
    byId("turn").hidden = !game?.turnable;
    byId("reset").hidden = Boolean(game?.turnable);
    allow("turn", game?.can_turn);
    for (const id of ["undo", "reset"]) allow(id, game?.can_undo);
    for (const id of ["hint", "reveal"]) allow(id, game?.can_help);
    const isExample = byId("game").classList.contains("example");
    byId("next").classList.toggle("primary", !game || game.decided || isExample);
    byId("undo").classList.toggle("beckoning", game?.tone === "bad" && !game.view.asks_number);
    byId("game").classList.toggle("counting", Boolean(game?.view.asks_number));
    byId("game").classList.toggle("decided", Boolean(game?.decided));
    if (!isNews(byId("stars"), [game?.id, game?.stars])) return;
    byId("stars").classList.remove("fresh");
    tell(byId("stars"), null, game?.stars && starRow(game.stars));
  }

  #showSummary({ summary, lesson, onward }) {
    const roundRow = ([puzzle, result]) =>
      html("li", {}, html("b", {}, puzzle), html("span", { class: "soft" }, result));
    const lessonRow = ({ title, picture, stars, words }, page) => {
      const again = button(null, () => this.#do("turn_to", { page }));
      const name = html("b", { class: picture ? "unseen" : "" }, title);
      const result = html("span", { class: "soft small" }, words);
      again.append(name, picture ? thumbnail(picture) : "", starRow(stars), result);
      return html("li", {}, again);
    };
    write("summary-title", summary?.title ?? lesson.position);
    write("summary-idea", lesson?.idea);
    write("again", summary ? say("play.round_again") : onward);
    byId("example").hidden = !lesson?.has_example;
    const list = byId("summary-list");
    list.className = summary ? "rows" : "tiles";
    if (isNews(list, summary ?? lesson))
      list.replaceChildren(...(summary?.rows.map(roundRow) ?? lesson.rows.map(lessonRow)));
  }
}
