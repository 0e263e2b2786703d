// Paints the service's reply in the Play view.

import { Board } from "./board.js";
import { byId, html, tell } from "./dom.js";
import { Hand } from "./hand.js";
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

export class PlayScreen {
  #board = new Board(byId("board"), { unit: 92 });
  #hand;
  #painted = null;
  #fields = null;

  /** `game` has `inTurn(work)` and `act(name, details)`. */
  constructor(game) {
    this.#hand = new Hand(this.#board, game);
  }

  /** The room for a row of the board. */
  get width() {
    // A round's summary hides the board, which then measures nothing.
    const { hidden } = byId("game");
    byId("game").hidden = false;
    const { width } = this.#board;
    byId("game").hidden = hidden;
    return width;
  }

  showSeat({ mode, link }) {
    for (const choice of byId("modes").children)
      choice.setAttribute("aria-pressed", choice.value === mode && link === null);
  }

  showWaiting() {
    tell(byId("status"), null, say("play.dealing"));
  }

  /** With null there is no puzzle, and only the way to a new one. */
  show(reply) {
    const { game = null, summary = null } = reply ?? {};
    const roundEnded = summary && byId("summary").hidden;
    const roundBegan = !summary && byId("summary").contains(document.activeElement);
    byId("game").hidden = Boolean(summary);
    byId("summary").hidden = !summary;
    this.#showWords(game);
    this.#showBoard(game);
    write("next", reply?.onward ?? say("play.new"));
    if (!reply) return;
    this.showSeat(reply.seat);
    this.#showChoice(reply);
    write("score", reply.badge);
    write("progress", reply.progress);
    byId("modes").querySelector("[value=daily]").classList.toggle("done", reply.dailyDone);
    if (summary) this.#showSummary(summary);
    if (roundEnded) byId("summary-title").focus();
    if (roundBegan) byId("next").focus();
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
    this.#hand.see(game?.scene ? null : game);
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
    write("reveal", say(game?.scene && !game.won ? "play.next_answer" : "play.show"));
    byId("turn").hidden = !game?.turnable;
    byId("reset").hidden = Boolean(game?.turnable);
    allow("turn", game?.can_turn);
    for (const id of ["undo", "reset"]) allow(id, game?.can_undo);
    for (const id of ["hint", "reveal"]) allow(id, game?.can_help);
    byId("next").classList.toggle("primary", Boolean(game?.decided));
  }

  #showChoice({ fields, choiceNote }) {
    const form = byId("choice");
    const shown = [...form.elements].map((one) => (one.options ? one.value : `${one.checked}`));
    const inStep = fields.every(({ value }, at) => JSON.stringify(value) === shown[at]);
    write("choice-note", choiceNote);
    if (inStep && this.#fields === language() + JSON.stringify(fields)) return;
    this.#fields = language() + JSON.stringify(fields);
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    form.replaceChildren(...fields.map(field));
    if (focused) form.elements[focused]?.focus();
  }

  #showSummary({ title, rows }) {
    const row = ([puzzle, result]) =>
      html("li", {}, html("b", {}, puzzle), html("span", { class: "soft" }, result));
    write("summary-title", title);
    byId("summary-list").replaceChildren(...rows.map(row));
  }
}
