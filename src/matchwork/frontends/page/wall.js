// The projector: a lesson, one puzzle at a time, as large as the wall allows.
// It is Play's game with a session of its own, which is never stored. So it scores nothing.

import * as address from "./address.js";
import { Board } from "./board.js";
import { byId, tell } from "./dom.js";
import { Hand } from "./hand.js";
import { showCode } from "./qr.js";
import { attempt, call } from "./service.js";
import { readForm, writeForm } from "./storage.js";

export const places = ["wall"];

const [view, remarks] = ["wall-view", "wall-remarks"].map(byId);
const board = new Board(byId("wall-board"), { unit: 400, smallestUnit: 48 });
const hand = new Hand(board, { inTurn, act });

let cameFrom = { place: "teach" };
let link = null;
let session = {};
let latest = null;
let queue = Promise.resolve();

/** Each gesture waits for the one before it. */
function inTurn(work) {
  view.ariaBusy = "true";
  const mine = queue
    .then(() => attempt(work, (message) => tell(remarks, "bad", message)))
    .catch(reportError)
    .finally(() => (view.ariaBusy = String(mine !== queue)));
  return (queue = mine);
}

async function act(name, details = {}) {
  const [seat, action] = [
    { mode: "lesson", lesson: link },
    { name, ...details },
  ];
  const ask = (dealt) => call("play", { session, seat, action, dealt, width: board.width });
  let reply = await ask(null);
  if (reply.wanted) reply = await ask(await call("deal", reply.wanted));
  const isFresh = reply.game.id !== latest?.game.id;
  const hadScene = Boolean(latest?.game.scene);
  [session, latest] = [reply.session, reply];
  writeForm("wall", { link, page: reply.lesson.page });
  paint(reply, isFresh || hadScene);
}

function paint({ game, lesson }, anew) {
  byId("wall-task").textContent = game.task;
  byId("wall-limits").textContent = game.limits;
  byId("wall-position").textContent = `${lesson.position} · ${lesson.title}`;
  board.element.ariaLabel = game.title;
  board.element.classList.toggle("won", game.won);
  const possible = {
    back: lesson.page > firstPage(),
    next: lesson.page + 1 < lesson.stars.length,
    undo: game.can_undo && !lesson.is_example,
    hint: game.can_help && !lesson.is_example,
    reveal: game.can_help,
  };
  for (const name in possible) byId(`wall-${name}`).ariaDisabled = String(!possible[name]);
  hand.see(null);
  if (anew) board.clear();
  if (game.scene) return showAnswer(game, lesson);
  board.showTable(game.view, [game.marked_stick, game.marked_place].filter(Boolean));
  if (anew && game.view.turned) board.turnOver();
  if (!game.view.asks_number) hand.see(game);
  // The class calls out a count, so it is not told how to type one.
  const isHowToCount = game.view.asks_number && game.tone === "plain";
  tell(remarks, game.tone === "plain" ? null : game.tone, !isHowToCount && game.remarks[0]);
}

/** The answer's words wait until its matches have moved. */
async function showAnswer(game, lesson) {
  tell(remarks, null, lesson.is_example && lesson.idea);
  await board.showScene({ ...game.scene, turned: game.won });
  if (game === latest?.game && !lesson.is_example) tell(remarks, game.tone, game.remarks[0]);
}

const firstPage = () => (latest.lesson.has_example ? latest.lesson.example_page : 0);
const can = (name) => latest && byId(`wall-${name}`).ariaDisabled !== "true";
const turn = (step) => act("turn_to", { page: latest.lesson.page + step });

const ACTIONS = {
  back: () => turn(-1),
  next: () => turn(1),
  undo: () => act("undo"),
  hint: () => act("hint"),
  reveal: () => act(latest.lesson.is_example ? "look" : "reveal"),
};
const press = (name) => can(name) && ACTIONS[name]();

/** A clicker has only this way forward: a hint, then the answer, then the next puzzle. */
function step() {
  if (!latest || latest.game.scene || latest.game.won || !can("hint")) return press("next");
  return press(latest.game.tone === "plain" ? "hint" : "reveal");
}

const leave = () => address.go(cameFrom, false);
const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => {});
const KEYS = {
  ArrowLeft: () => press("back"),
  ArrowRight: () => press("next"),
  ArrowUp: () => press("hint"),
  ArrowDown: () => press("reveal"),
  PageUp: () => press("back"),
  PageDown: step,
  Backspace: () => press("undo"),
  Escape: leave,
};

addEventListener("keydown", (event) => {
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  if (view.hidden || isTaken || !KEYS[event.key] || byId("qr")) return;
  event.preventDefault();
  if (!event.repeat) inTurn(KEYS[event.key]);
});
for (const name in ACTIONS)
  byId(`wall-${name}`).addEventListener("click", () => inTurn(() => press(name)));
byId("wall-code").addEventListener("click", () => latest && showCode(link, latest.lesson.title));
byId("wall-full").addEventListener("click", fillScreen);
byId("wall-leave").addEventListener("click", leave);
address.onChange(() => {
  if (address.current().place !== "wall" && document.fullscreenElement) document.exitFullscreen();
});

/** Project the lesson with this link, from its start. */
export function start(lesson) {
  cameFrom = address.current();
  writeForm("wall", {});
  fillScreen();
  address.go({ place: "wall", lesson });
}

export function open({ lesson }) {
  return inTurn(async () => {
    const left = readForm("wall");
    [link, session, latest] = [lesson, {}, null];
    board.clear();
    hand.see(null);
    for (const id of ["wall-task", "wall-limits", "wall-position"]) byId(id).textContent = "";
    if (left.link === link) return act("turn_to", { page: left.page });
    await act("open");
    if (latest.lesson.page !== firstPage()) await act("turn_to", { page: firstPage() });
  });
}

export const resize = () => inTurn(() => latest && !latest.game.scene && act("look"));
