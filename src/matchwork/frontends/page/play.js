// The Play view: which puzzle comes next, in free play, as the daily one or in a round.

import { byId, html, offer } from "./dom.js";
import { Game, newRecord } from "./game.js";
import * as score from "./score.js";
import { actionOptions, call, countOptions, levelOptions, say, setup } from "./server.js";
import { kept, save } from "./storage.js";

const ROUND = 10;

const wish = byId("wish");
const game = new Game(showProgress);

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const roundIsOver = () => kept.mode === "round" && kept.round.length >= ROUND;

function showProgress() {
  const record = kept.games[kept.mode];
  const inRound = kept.mode === "round";
  const position = Math.min(kept.round.length + 1, ROUND);
  byId("score").textContent = inRound
    ? say("page.round_at", { position, n: ROUND })
    : say("page.streak", kept);
  byId("progress").textContent = say("page.progress", kept);
  const label = !inRound
    ? "play.new"
    : !record?.result
      ? "page.skip"
      : position === ROUND
        ? "page.finish"
        : "page.next";
  byId("next").textContent = say(label);
  byId("next").classList.toggle("primary", Boolean(record?.result));
}

function showSummary() {
  const won = kept.round.filter(({ result }) => result === "won").length;
  byId("summary-title").textContent = say("page.round_summary", { won, n: ROUND });
  const row = ({ puzzle, result }) =>
    html(
      "li",
      {},
      html("b", {}, puzzle),
      html("span", { class: "soft" }, say(`page.result_${result ?? "skipped"}`)),
    );
  byId("summary-list").replaceChildren(...kept.round.map(row));
  byId("limits").textContent = "";
  byId("summary-title").focus();
}

function showWish() {
  const { action, n, level } = kept.wish;
  offer(wish.elements.action, actionOptions(), action);
  offer(wish.elements.n, countOptions(Object.keys(setup.levels)), n);
  offer(wish.elements.level, levelOptions(setup.levels[n]), level ?? "");
  kept.wish.level = Number(wish.elements.level.value) || null;
}

async function deal() {
  const day = kept.mode === "daily" ? today() : null;
  // The very first puzzles are gentle, unless a level was chosen.
  const level = kept.wish.level ?? (kept.solved < 2 ? setup.levels[kept.wish.n][0] : null);
  const task = await call("page/deal", { body: { ...kept.wish, level, recent: kept.recent, day } });
  kept.games[kept.mode] = { ...newRecord(task), day };
  score.dealt(task);
}

async function resume() {
  showWish();
  for (const choice of byId("modes").children)
    choice.setAttribute("aria-pressed", choice.value === kept.mode);
  wish.hidden = kept.mode === "daily";
  byId("game").hidden = roundIsOver();
  byId("summary").hidden = !roundIsOver();
  showProgress();
  if (roundIsOver()) showSummary();
  else {
    const record = kept.games[kept.mode];
    if (!record || (kept.mode === "daily" && record.day !== today())) await deal();
    await game.start(kept.games[kept.mode]);
  }
  save();
}

function afterChange(change) {
  return game.inTurn(async () => {
    const before = { mode: kept.mode, round: [...kept.round], games: { ...kept.games } };
    change();
    try {
      await resume();
    } catch (problem) {
      Object.assign(kept, before); // no new puzzle came, so the old one is still being played
      showProgress();
      throw problem;
    }
  });
}

function next() {
  const record = kept.games[kept.mode];
  if (kept.mode === "round" && record)
    kept.round.push({ puzzle: record.task.puzzle, result: record.result });
  if (kept.mode === "daily") kept.mode = "free";
  delete kept.games[kept.mode];
}

function changeWish() {
  const { action, n, level } = Object.fromEntries(new FormData(wish));
  kept.wish = { action, n: Number(n), level: Number(level) || null };
  if (!kept.games[kept.mode]?.result || kept.mode !== "round") delete kept.games[kept.mode];
}

// The second half of a double click would use up a puzzle that nobody saw.
byId("next").addEventListener("click", ({ detail }) => detail > 1 || afterChange(next));
byId("again").addEventListener("click", () => afterChange(() => (kept.round = [])));
wish.addEventListener("change", () => afterChange(changeWish));
for (const choice of byId("modes").children) {
  choice.addEventListener("click", () => afterChange(() => (kept.mode = choice.value)));
}

/** Make this the puzzle of free play. The view shows it when it next opens. */
export function choose(task) {
  kept.mode = "free";
  kept.games.free = newRecord(task);
}

export const open = () => game.inTurn(resume);
export const resize = () => game.inTurn(() => roundIsOver() || game.repaint());
