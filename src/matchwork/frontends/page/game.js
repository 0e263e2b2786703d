// One puzzle on the board: moves, undo, hints and answers.

import { Board } from "./board.js";
import { byId, html, tell } from "./dom.js";
import { Hand } from "./hand.js";
import * as score from "./score.js";
import { attempt, call, say } from "./server.js";
import { save } from "./storage.js";

const TONES = { won: "good", shortcut: "good", wrong: "bad" };

/** All that is kept of a game. `result` is how it was first decided: "won" or "revealed". */
export const newRecord = (task) => ({ task, steps: [], found: [], shown: [], result: null });

export class Game {
  #board = new Board(byId("board"), { unit: 92, height: 0.34 });
  #hand = new Hand(this.#board, this);
  #queue = Promise.resolve();
  #pending = 0;
  #record = null;
  #brief = null;
  #hints = 0;
  #answerShown = null;

  constructor(onChange) {
    this.onChange = onChange;
    const actions = {
      undo: () => this.#goBack(this.#answerShown === null ? -1 : Infinity),
      reset: () => this.#goBack(0),
      hint: () => this.#hint(),
      reveal: () => this.#reveal(),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => this.inTurn(() => this.#record && action()));
    }
  }

  /** Gestures can outrun the server, so each waits for the one before it. */
  inTurn(work) {
    const busy = (change) => byId("game").setAttribute("aria-busy", (this.#pending += change) > 0);
    busy(1);
    this.#queue = this.#queue
      .then(() => attempt(work, (message) => tell(byId("status"), message && "bad", message)))
      .catch(reportError)
      .finally(() => busy(-1));
    return this.#queue;
  }

  async start(record) {
    const brief = await call("page/brief", { body: { task: record.task } });
    [this.#record, this.#brief, this.#hints] = [record, brief, 0];
    byId("goal").textContent = brief.goal;
    byId("limits").textContent = brief.limits;
    byId("board").setAttribute("aria-label", brief.equation);
    byId("level").textContent = brief.level;
    byId("difficulty").textContent = brief.difficulty;
    await this.repaint();
  }

  async repaint() {
    if (!this.#record) return;
    const table = await this.#ask("page/table");
    this.#board.clear();
    this.#show(table);
  }

  async hold(held, opened) {
    this.#show(await this.#ask("page/table", { held, opened }), held !== null);
  }

  async drop(source, target) {
    const step = { source, target };
    const table = await this.#ask("page/table", { step });
    if (!table.refusal) {
      this.#record.steps.push(step);
      this.#hints = 0;
      if (table.equation) this.#credit(table);
    }
    this.#show(table);
  }

  #ask(path, more = {}) {
    const { task, steps } = this.#record;
    return call(path, { body: { task, steps, width: this.#board.width, ...more } });
  }

  #credit({ state, equation }) {
    const record = this.#record;
    if (record.shown.includes(equation)) return;
    if (state === "won" && !record.found.includes(equation)) record.found.push(equation);
    record.result ??= "won";
    score.won(record.task);
  }

  #show(table, holding = false) {
    this.#answerShown = null;
    this.#board.showTable(table);
    this.#hand.see(table, holding);
    byId("board").classList.toggle("won", Boolean(table.equation));
    byId("moves-left").textContent = say("play.moves_left", { n: table.movesLeft });
    if (!holding) tell(byId("status"), ...this.#remark(table));
    else if (!this.#hints) tell(byId("status"), null, say("play.put_it"));
    this.#changed();
  }

  #remark({ refusal, state, message, equation }) {
    const { steps, found, shown } = this.#record;
    const brief = this.#brief;
    if (refusal) return ["note", refusal];
    if (shown.includes(equation)) return ["note", say("page.was_shown")];
    if (equation && found.length < brief.count)
      return ["good", `${message} ${say("page.find_more")}`];
    if (message) return [TONES[state], message];
    if (brief.state !== "answers") return ["note", brief.alreadyTrue ?? brief.verdict];
    return [null, say(steps.length ? "page.go_on" : `page.how_${this.#record.task.action}`)];
  }

  #changed() {
    const { steps, found } = this.#record;
    const { count } = this.#brief;
    const showing = this.#answerShown !== null;
    byId("found").textContent = count ? say("play.found", { found: found.length, n: count }) : "";
    byId("undo").disabled = byId("reset").disabled = !steps.length && !showing;
    byId("hint").disabled = byId("reveal").disabled = !count;
    byId("reveal").textContent = say(showing ? "play.next_answer" : "play.show");
    save();
    this.onChange();
  }

  async #goBack(length) {
    this.#record.steps = this.#record.steps.slice(0, length);
    this.#hints = 0;
    await this.hold(null, null);
  }

  async #hint() {
    await this.hold(null, null);
    const hint = await this.#ask("page/hint", { found: this.#record.found, given: this.#hints++ });
    this.#board.showHint(hint);
    tell(byId("status"), "note", hint.text);
  }

  async #reveal() {
    const record = this.#record;
    const { count } = this.#brief;
    const rank = ((this.#answerShown ?? -1) + 1) % count;
    const answer = await this.#ask("page/answer", { rank });
    this.#answerShown = rank;
    if (![...record.found, ...record.shown].includes(answer.equation))
      record.shown.push(answer.equation);
    record.result ??= "revealed";
    score.revealed(record.task);
    this.#hand.see(null);
    this.#board.showScene(answer.scene);
    const heading = say("play.answer_of", { rank: rank + 1, n: count, equation: answer.pretty });
    const end = rank + 1 === count ? ` ${say("play.all_shown")}` : "";
    tell(
      byId("status"),
      "note",
      html("b", {}, heading),
      html("span", { class: "small" }, answer.moves + end),
    );
    this.#changed();
  }
}
