// The Play view. The game is Python's: this sends what the player does, and paints the reply.

import * as address from "./address.js";
import { firstPuzzle } from "./carrier.js";
import { byId, onPress, tell } from "./dom.js";
import { DOUBLE_TAP_MS } from "./hand.js";
import { notify } from "./notices.js";
import { PlayScreen } from "./play-screen.js";
import { attempt, call, language } from "./service.js";
import { share } from "./share.js";
import * as storage from "./storage.js";

const PLACES = { free: "play", daily: "daily", round: "round" };
const CLOCK_CHECK_MS = 10_000;

export const places = Object.values(PLACES);

const screen = new PlayScreen({ inTurn, act });
let seat = null;
let latest = null;
let spoiledId = null;
let dealing = new AbortController();
let queue = Promise.resolve();
let pending = 0;
let revealedAt = -Infinity;

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const addressOf = ({ mode, link }) => ({ place: PLACES[mode] ?? "play", id: link });
const isShown = () => seat !== null && !byId("play-view").hidden;

/** Gestures can outrun the service, so each waits for the one before it. */
function inTurn(work) {
  const busy = (change) => byId("game").setAttribute("aria-busy", (pending += change) > 0);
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

/** Send an action and paint the reply; call it through `inTurn`. `ready` is a puzzle dealt already. */
async function act(name, details = {}, ready = null) {
  const { signal } = dealing;
  const action = { name, ...details, ...(latest?.game && { on: latest.game.id }) };
  const sitting = { ...seat, today: today() };
  const { width } = screen;
  const ask = async (dealt) => {
    const session = storage.read();
    const reply = await call("play", { session, seat: sitting, action, dealt, width });
    if (reply.session) storage.update(session, { ...reply.session, mode: reply.seat.mode });
    return reply;
  };
  let reply = await ask(ready);
  if (reply.wanted) {
    screen.showWaiting();
    reply = await ask(await call("deal", reply.wanted, signal));
  }
  if (signal.aborted) return;
  const isNew = reply.game?.id !== latest?.game?.id;
  if (isNew || reply.boast !== latest?.boast) notify(byId("shared"));
  [seat, latest] = [reply.seat, reply];
  if (isShown()) address.note(addressOf(seat), true);
  screen.show(reply);
  // A new puzzle's rules may take room from the board, or give some back.
  if (isNew && isShown() && screen.width !== width) await act("look");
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
for (const id of ["next", "again"]) onPress(byId(id), () => inTurn(() => act("next")));
onPress(byId("share"), () => {
  const { game, boast } = latest ?? {};
  return game && share({ id: game.id, day: game.day, text: boast }, byId("shared"));
});
byId("choice").addEventListener("change", ({ target }) => {
  const value = target.type === "checkbox" ? target.checked : JSON.parse(target.value);
  inTurn(() => act("choose", { choice: { [target.name]: value } }));
});
for (const choice of byId("modes").children)
  choice.addEventListener("click", () => address.go(addressOf({ mode: choice.value })));

storage.onChangeElsewhere(look);
const noticeMidnight = () => seat?.today && seat.today !== today() && look();
setInterval(noticeMidnight, CLOCK_CHECK_MS);
document.addEventListener("visibilitychange", noticeMidnight);

export const home = () => addressOf(seat ?? { mode: storage.read().mode });

export function open({ place, id, play }) {
  if (place === PLACES.free && play === today())
    return address.go(addressOf({ mode: "daily" }), false);
  dealing.abort();
  const mine = (dealing = new AbortController());
  const link = place === PLACES.free ? id : null;
  const spoiled = link !== null && link === spoiledId;
  spoiledId = null;
  address.note({ place, id: link });
  return inTurn(async () => {
    if (mine !== dealing) return;
    if (seat === null) screen.show(null);
    seat = { mode: Object.keys(PLACES).find((mode) => PLACES[mode] === place), link };
    if (latest && address.href(addressOf(latest.seat)) !== address.href(addressOf(seat)))
      latest = null;
    screen.showSeat(seat);
    const isFree = seat.mode === "free" && link === null;
    const first = isFree ? await firstPuzzle(storage.read(), language()) : null;
    if (first) screen.show((latest = first.reply));
    await act(spoiled ? "open_spoiled" : "open", {}, first?.dealt);
  });
}

/** Play the puzzle with this ID. If its answers were `seen`, a win earns nothing. */
export function start(id, seen = false) {
  spoiledId = seen ? id : null;
  address.go({ place: PLACES.free, id });
}

export const resize = look;
export const translate = look;
