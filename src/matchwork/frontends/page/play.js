// The Play view. The game is Python's: this sends what the player does, and paints the reply.

import * as address from "./address.js";
import { earlyGame } from "./carrier.js";
import { byId, onPress, tell } from "./dom.js";
import { DOUBLE_TAP_MS } from "./hand.js";
import { notify } from "./notices.js";
import { PlayScreen } from "./play-screen.js";
import { attempt, call, language } from "./service.js";
import { share } from "./share.js";
import { chime, wake } from "./sound.js";
import * as storage from "./storage.js";

const PLACES = { free: "play", daily: "daily", round: "round", lesson: "course", map: "map" };
const PREFERENCES = ["lang", "theme", "muted"];
const WINNING = ["drop", "follow", "turn", "say"];
const CLOCK_CHECK_MS = 10_000;

export const places = Object.values(PLACES);

const screen = new PlayScreen({ inTurn, act, go: (to) => address.go(addressOf(to)) });
let seat = null;
let latest = null;
let early = null; // on the site, what stands in for the game until the service runs
let spoiledId = null;
let dailyId = null; // from a friend's link to today's puzzle
let dealing = new AbortController();
let queue = Promise.resolve();
let pending = 0;
let revealedAt = -Infinity;

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function addressOf({ mode, link, lesson, day }) {
  return { place: PLACES[mode] ?? PLACES.free, id: link, lesson, day };
}

function seatAt({ place, id, lesson, day }) {
  if (lesson !== null) return { mode: "lesson", link: null, lesson };
  const mode = Object.keys(PLACES).find((one) => PLACES[one] === place);
  return { mode, link: mode === "free" ? id : null, day: mode === "daily" ? day : null };
}

const isNewPlayer = () => Object.keys(storage.read()).every((key) => PREFERENCES.includes(key));
const isShown = () => seat !== null && !byId("play-view").hidden;

/** Gestures can outrun the service, so each waits for the one before it. */
function inTurn(work) {
  const busy = (change) =>
    byId("game").setAttribute("aria-busy", (pending += change) > 0 || early !== null);
  busy(1);
  queue = queue
    .then(() => attempt(work, showProblem))
    .catch(reportError)
    .finally(() => busy(-1));
  return queue;
}

/** What failed has changed nothing, so the board goes back to how it was. */
function showProblem(message) {
  screen.show(latest);
  if (message) tell(byId("status"), "bad", message);
}

const markOnce = (name) => performance.getEntriesByName(name).length || performance.mark(name);

/** Send an action and paint the reply; call it through `inTurn`. */
async function act(name, details = {}) {
  if (early?.takes(name)) {
    screen.show((latest = early.after(name, details, language())));
    return markOnce("board");
  }
  if (early) await catchUp();
  const { width } = screen;
  const reply = await send(seat, { name, ...details, ...(latest?.game && { on: latest.game.id }) });
  if (reply) await paint(reply, name, width);
}

/** Hand the early game over to the service. Resolves to the last reply. */
async function handOver() {
  const begun = early;
  [early, latest] = [null, null];
  let reply = await send(begun.seat, { name: "open" }, begun.dealt);
  const next = async (name, details) => {
    reply = (await send(begun.seat, { name, ...details })) ?? reply;
    return reply.game;
  };
  if (reply?.game) await begun.repeat(reply.game, next);
  return reply;
}

async function catchUp() {
  const [{ width }, { signal }] = [screen, dealing];
  screen.showWaiting();
  const reply = await handOver();
  if (reply && !signal.aborted) await paint(reply, "drop", width);
}

/** The reply, or null if it is no longer wanted. `ready` is a puzzle dealt already. */
async function send(at, action, ready = null) {
  const { signal } = dealing;
  const { name } = action;
  const sitting = { ...at, today: today() };
  const { width } = screen;
  const ask = async (dealt) => {
    const session = { ...storage.read(), others: undefined }; // other players are not needed
    const reply = await call("play", { session, seat: sitting, action, dealt, width });
    if (!reply.session) return reply;
    // Neither a friend's link nor a look at another tab's change is where the player stopped.
    const mode = name === "look" || reply.seat.link ? session.mode : reply.seat.mode;
    storage.update(session, { ...reply.session, mode });
    return reply;
  };
  let reply = await ask(ready);
  if (reply.wanted) {
    screen.showWaiting();
    reply = await ask(await call("deal", reply.wanted, signal));
  }
  // If a puzzle is still wanted, another tab has moved on, and says so itself.
  return signal.aborted || reply.wanted ? null : reply;
}

async function paint(reply, name, width) {
  const hasJustWon = WINNING.includes(name) && reply.game?.won && !latest?.game?.won;
  const isNew = reply.game?.id !== latest?.game?.id;
  if (isNew || reply.boast !== latest?.boast) notify(byId("shared"));
  [seat, latest] = [reply.seat, reply];
  if (isShown()) address.note(addressOf(seat), true);
  screen.show(reply);
  if (reply.game) markOnce("board");
  markOnce("playable");
  if (hasJustWon) {
    screen.celebrate(reply.game);
    if (!storage.read().muted) chime(reply.game.stars);
  }
  // A new puzzle's rules may take room from the board, or give some back.
  if (isNew && reply.game && isShown() && screen.width !== width) await act("look");
}

const look = () => isShown() && inTurn(() => act("look"));

const press = (name) => byId(name).ariaDisabled !== "true" && inTurn(() => act(name));

for (const name of ["undo", "reset", "turn", "hint"])
  byId(name).addEventListener("click", () => press(name));
byId("reveal").addEventListener("click", ({ detail, timeStamp }) => {
  // Not every phone counts its taps in `detail`.
  const soon = matchMedia("(pointer: coarse)").matches && timeStamp - revealedAt < DOUBLE_TAP_MS;
  if (detail === 2 || (detail === 1 && soon)) return;
  revealedAt = timeStamp;
  press("reveal");
});
const toMap = () => address.go(addressOf({ mode: "map" }));
// A lesson's link that cannot be read has no next puzzle.
const onward = () => (seat?.mode === "lesson" && !latest ? toMap() : inTurn(() => act("next")));
for (const id of ["next", "again"]) onPress(byId(id), onward);
byId("to-map").addEventListener("click", toMap);
const turnTo = (page) => latest?.lesson && inTurn(() => act("turn_to", { page }));
onPress(byId("lesson"), () => turnTo(latest?.lesson?.summary_page));
onPress(byId("example"), () => turnTo(latest?.lesson?.example_page));
onPress(byId("share"), () => {
  const { game, boast } = latest ?? {};
  return game && share({ id: game.id, day: game.day, text: boast }, byId("shared"));
});
function choose({ target }) {
  const value = target.type === "checkbox" ? target.checked : JSON.parse(target.value);
  inTurn(() => act("choose", { choice: { [target.name]: value } }));
}
for (const id of ["kind", "choice"]) byId(id).addEventListener("change", choose);
for (const choice of byId("modes").children)
  choice.addEventListener("click", () => address.go(addressOf({ mode: choice.value })));

const showSound = () => (byId("sound").ariaPressed = String(!storage.read().muted));
byId("sound").addEventListener("click", () => {
  storage.write({ muted: !storage.read().muted });
  showSound();
});
showSound();
byId("game").addEventListener("pointerup", () => storage.read().muted || wake());

storage.onChangeElsewhere(showSound);
storage.onChangeElsewhere(look);
const noticeMidnight = () => seat?.today && seat.today !== today() && look();
setInterval(noticeMidnight, CLOCK_CHECK_MS);
document.addEventListener("visibilitychange", noticeMidnight);

export const home = () => addressOf(seat ?? { mode: storage.read().mode ?? "lesson" });

export function open(here) {
  const wanted = seatAt(here);
  if (wanted.mode === "free" && here.play === today()) {
    dailyId = wanted.link;
    return address.go(addressOf({ mode: "daily" }), false);
  }
  if (wanted.mode === "free" && wanted.link === null && isNewPlayer())
    return address.go(addressOf({ mode: "lesson" }), false);
  dealing.abort();
  const mine = (dealing = new AbortController());
  const spoiled = wanted.link !== null && wanted.link === spoiledId;
  spoiledId = null;
  address.note(addressOf(wanted));
  return inTurn(async () => {
    if (mine !== dealing) return;
    const isAt = (other) => address.href(addressOf(other)) === address.href(addressOf(wanted));
    seat = wanted;
    if (early && isAt(early.seat)) return act("look");
    if (latest && !isAt(latest.seat)) latest = null;
    screen.showSeat(seat);
    if (!latest) screen.show(null);
    if (early) await handOver();
    const link = seat.mode === "daily" && !seat.day ? dailyId : seat.link;
    const begun = (early = isNewPlayer() ? await earlyGame(seat, link, screen.width) : null);
    begun?.ready.then(() => inTurn(() => early === begun && catchUp()));
    await act(begun ? "look" : spoiled ? "open_spoiled" : "open");
  });
}

/** Play the puzzle with this ID. If its answers were `seen`, a win earns nothing. */
export function start(id, seen = false) {
  spoiledId = seen ? id : null;
  address.go({ place: PLACES.free, id });
}

export const resize = look;
export const translate = look;
