// Mouse, touch and keyboard. Every gesture ends in `#choose`.

import { lay } from "./board.js";
import { pieceAt, sameSpot, snapsTo } from "./reach.js";

const DRAG_PIXELS = 7;
const OPEN_AFTER_MS = 260;
const DOUBLE_TAP_PIXELS = 24;
export const DOUBLE_TAP_MS = 400;

const isStick = (piece) => piece !== undefined && piece.number !== null;
const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const isDoubleTap = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  pixelsApart(first, second) < DOUBLE_TAP_PIXELS;

export class Hand {
  #view = null;
  #held = null;
  #markedStick = null;
  #markedPlace = null;
  #press = null;
  #waitingGap = null;
  #puttingTap = null; // the end of the last press, if that was a tap that put a stick down

  /** `game` has `inTurn(work)`, and `act(name, details)`, which repaints. */
  constructor(board, game) {
    this.board = board;
    this.game = game;
    const listen = (type, handle) => board.element.addEventListener(type, handle.bind(this));
    listen("pointerdown", this.#down);
    listen("pointermove", this.#move);
    listen("pointerup", this.#up);
    listen("pointercancel", this.#cancel);
    listen("keydown", this.#key);
    listen("click", this.#click);
  }

  /** Take note of a newly painted game; null for a picture that cannot be touched. */
  see(game) {
    const focused = this.board.element.contains(document.activeElement);
    const view = (this.#view = game?.view ?? null);
    this.board.element.classList.toggle("still", !view);
    this.#held = view?.sticks.find((piece) => piece.number === game.held) ?? null;
    if (!view) return;
    this.#markedStick = view.sticks.find((piece) => piece.number === game.marked_stick?.number);
    this.#markedPlace = game.marked_place;
    for (const piece of this.#pieces()) {
      piece.held = piece === this.#held;
      piece.element.classList.toggle("held", piece.held);
      piece.element.setAttribute("role", "button");
      piece.element.setAttribute("aria-label", piece.label);
      piece.element.setAttribute("tabindex", -1);
      piece.element.dataset.spot = Object.values(piece.spot).join(" ").trim();
      if (isStick(piece)) piece.element.setAttribute("aria-pressed", piece.held);
    }
    const choices = this.#choices();
    const current = choices.find((piece) => focused && piece.element === document.activeElement);
    (current ?? choices[0])?.element.setAttribute("tabindex", 0);
  }

  #pieces() {
    const { sticks = [], free = [], openings = [] } = this.#view ?? {};
    return [...sticks, ...free, ...openings];
  }

  /** What the arrow keys walk over, from left to right. */
  #choices() {
    const { sticks, free, openings } = this.#view;
    const choices = this.#held ? [...openings, this.#held, ...free] : [...sticks];
    return choices.sort((a, b) => a.order - b.order);
  }

  #at(event, sticks) {
    const { free, openings } = this.#view;
    const marks = [this.#markedPlace, sticks.includes(this.#markedStick) && this.#markedStick];
    const pieces = { marks: marks.filter(Boolean), places: [...free, ...openings], sticks };
    return pieceAt(this.board.toUnits(event), pieces);
  }

  #choose(piece, dropping = false) {
    const { act } = this.game;
    const held = this.#held;
    if (piece && piece === this.#markedPlace) return act("follow");
    if (!piece || piece.number === held?.number) return held && act("hold", { stick: null });
    if (isStick(piece)) return act("hold", { stick: piece.number });
    if (!held) return;
    if (this.#view.openings.includes(piece) && !dropping) return act("widen", { spot: piece.spot });
    return act("drop", { spot: piece.spot });
  }

  #down(event) {
    if (!this.#view || !event.isPrimary || event.button !== 0) return;
    event.preventDefault();
    this.board.element.setPointerCapture(event.pointerId);
    const press = (this.#press = { start: event, latest: event, dragging: false });
    // The stick goes with the finger at once. The game has its say when this press's turn comes.
    this.#carry(press, this.#at(event, this.#view.sticks));
    this.game.inTurn(async () => {
      // Or a double tap on a place would lift the stick that it has just put there.
      press.ignored = this.#puttingTap !== null && isDoubleTap(this.#puttingTap, event);
      this.#puttingTap = null;
      const piece = this.#view && !press.ignored ? this.#at(event, this.#view.sticks) : undefined;
      this.#carry(press, piece);
      press.lifted = isStick(piece) && !piece.held;
      try {
        if (press.lifted) await this.#choose(piece);
      } finally {
        this.#carry(press, press.carried && this.#held ? this.#held : undefined);
      }
      this.#follow(press);
    });
  }

  /** Let the press carry this piece, if it is a stick. Another that it carried goes back. */
  #carry(press, piece) {
    const before = press.carried?.element;
    press.carried = isStick(piece) ? piece : null;
    press.carried?.element.classList.add("held");
    if (before && before !== press.carried?.element) this.#putBack(before);
  }

  /** To where the game has it, unless a later press carries it by now. */
  #putBack(element) {
    if (element === this.#press?.carried?.element) return;
    const piece = this.#view?.sticks.find((one) => one.element === element);
    element.classList.remove("following", "snapped");
    element.classList.toggle("held", Boolean(piece?.held));
    if (piece) lay(element, piece);
  }

  #move(event) {
    const press = this.#press;
    if (press?.start.pointerId !== event.pointerId) return;
    press.latest = event;
    press.dragging ||= pixelsApart(press.start, event) > DRAG_PIXELS;
    this.#follow(press);
  }

  #follow(press) {
    if (press !== this.#press || !press.dragging || !press.carried || !this.#view) return;
    const { element, angle } = press.carried;
    const point = this.board.toUnits(press.latest);
    // Until the game has taken the lift, the places on the board are not this stick's.
    const target = this.#held?.element === element && this.#at(press.latest, [this.#held]);
    const gap = this.#view.openings.includes(target) ? target : null;
    const place = target && !gap && !isStick(target) ? target : null;
    const snaps = place !== null && snapsTo(point, place);
    element.classList.add("following", "held");
    element.classList.toggle("snapped", snaps);
    this.board.element.classList.add("dragging");
    lay(element, snaps ? place : { ...point, angle: place?.angle ?? angle });
    this.#openSoon(gap, press);
  }

  #openSoon(gap, press) {
    if (sameSpot(gap?.spot, this.#waitingGap?.spot)) return;
    clearTimeout(this.#waitingGap?.timer);
    const open = async () => {
      if (press !== this.#press || !this.#held) return;
      await this.game.act("widen", { spot: gap.spot });
      this.#follow(press);
    };
    this.#waitingGap = gap && {
      spot: gap.spot,
      timer: setTimeout(() => this.game.inTurn(open), OPEN_AFTER_MS),
    };
  }

  #release(event, finish) {
    const press = this.#press;
    if (press?.start.pointerId !== event.pointerId) return;
    this.#press = null;
    this.#openSoon(null);
    this.board.element.classList.remove("dragging");
    this.game.inTurn(async () => {
      try {
        if (this.#view && !press.ignored) await finish(press);
      } finally {
        this.#carry(press, undefined);
      }
    });
  }

  #up(event) {
    this.#release(event, async (press) => {
      if (press.dragging && press.carried && this.#held)
        return this.#choose(this.#at(press.latest, [this.#held]), true);
      if (press.lifted) return;
      const piece = this.#at(press.start, this.#view.sticks);
      await this.#choose(piece);
      if (piece && !isStick(piece) && !this.#held) this.#puttingTap = event;
    });
  }

  #cancel(event) {
    this.#release(event, () => this.#choose(undefined));
  }

  // A screen reader clicks an element without pointing at it.
  #click(event) {
    if (event.detail === 0 && !event.pointerType)
      this.game.inTurn(() => this.#activate(event.target.closest(".stick")));
  }

  async #activate(element) {
    const piece = this.#pieces().find((one) => one.element === element);
    if (!piece) return;
    const { number } = isStick(piece) ? piece : this.#held;
    const opens = this.#view.openings.includes(piece);
    await this.#choose(piece);
    if (!this.#view) return;
    const inOpening = opens && this.#view.free.find((one) => sameSpot(one.spot, piece.spot));
    this.#focus(inOpening || this.#view.sticks.find((one) => one.number === number));
  }

  #key(event) {
    const act = {
      Enter: () => this.#activate(document.activeElement),
      " ": () => this.#activate(document.activeElement),
      Escape: () => this.#held && this.#activate(this.#held.element),
      ArrowLeft: () => this.#walk(-1, true),
      ArrowRight: () => this.#walk(1, true),
      ArrowUp: () => this.#walk(-1, false),
      ArrowDown: () => this.#walk(1, false),
    }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.game.inTurn(() => this.#view && act());
  }

  /** To the next choice, or with `byGroup` to the first one of the next symbol or column. */
  #walk(direction, byGroup) {
    const choices = this.#choices();
    const group = (piece) => (byGroup ? piece.order : piece);
    const current = choices.find((piece) => piece.element === document.activeElement) ?? choices[0];
    const groups = [...new Set(choices.map(group))];
    const next = groups.at((groups.indexOf(group(current)) + direction) % groups.length);
    this.#focus(choices.find((piece) => group(piece) === next));
  }

  #focus(piece) {
    this.board.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    piece?.element.setAttribute("tabindex", 0);
    piece?.element.focus();
  }
}
