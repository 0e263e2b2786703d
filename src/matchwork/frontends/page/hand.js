// Mouse, touch and keyboard. Every gesture ends in the same three calls: hold, open and drop.

import { lay } from "./board.js";
import { setup } from "./server.js";

const DRAG_PIXELS = 7;
const OPEN_AFTER_MS = 260;

/** How far a point is from a stick. */
function distance(point, { x, y, angle }) {
  const [dx, dy] = [Math.sin((angle * Math.PI) / 180), -Math.cos((angle * Math.PI) / 180)];
  const half = setup.stickLength / 2;
  const along = Math.max(-half, Math.min(half, (point.x - x) * dx + (point.y - y) * dy));
  return Math.hypot(point.x - x - along * dx, point.y - y - along * dy);
}

/** The nearest piece within reach, and any that cross it there. */
function nearest(point, pieces) {
  const ranked = pieces.map((piece) => [distance(point, piece), piece]).sort((a, b) => a[0] - b[0]);
  return ranked
    .filter(([d]) => d < setup.reach && d <= ranked[0][0] + setup.tie)
    .map(([, piece]) => piece);
}

const sameSpot = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Hand {
  #table = null;
  #held = null;
  #press = null;
  #waitingGap = null;

  /** `game` has `inTurn(work)`, and `hold(spot, opened)` and `drop(from, to)`, which repaint. */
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

  /** Take note of a newly painted table; null for a picture that cannot be touched. */
  see(table, holding) {
    const focused = this.board.element.contains(document.activeElement);
    this.#table = table;
    if (!holding) this.#held = null;
    this.board.element.classList.toggle("still", !table);
    if (!table) return;
    const choices = this.#choices();
    for (const piece of [...table.sticks, ...table.free, ...table.openings]) {
      const held = piece.number !== null && piece.number === this.#held?.number;
      piece.element.classList.toggle("held", held);
      piece.element.setAttribute("role", "button");
      piece.element.setAttribute("aria-label", piece.label);
      piece.element.setAttribute("tabindex", -1);
      piece.element.dataset.spot = Object.values(piece.spot).join(" ").trim();
      if (piece.number !== null) piece.element.setAttribute("aria-pressed", held);
    }
    const current = choices.find((piece) => focused && piece.element === document.activeElement);
    (current ?? choices[0]).element.setAttribute("tabindex", 0);
  }

  #heldPiece() {
    return this.#table.sticks.find((piece) => piece.number === this.#held.number);
  }

  /** What the arrow keys walk over, from left to right. */
  #choices() {
    const { sticks, free, openings } = this.#table;
    if (!this.#held) return sticks;
    return [...openings, this.#heldPiece(), ...free].sort((a, b) => a.order - b.order);
  }

  async #hold(piece) {
    this.#held = { number: piece.number, spot: await this.#closedSpot(piece) };
    await this.game.hold(this.#held.spot, null);
  }

  // A stick in a joined pair has another name while the pair is only being tried out.
  async #closedSpot(piece) {
    if (piece.spot.kind !== "pair") return piece.spot;
    await this.game.hold(null, null);
    return this.#table.sticks.find((one) => one.number === piece.number).spot;
  }

  async #choose(piece, dropping = false) {
    const held = this.#held;
    if (!piece || piece.number === held?.number) return held && this.game.hold(null, null);
    if (piece.number !== null) return this.#hold(piece);
    if (this.#table.openings.includes(piece) && !dropping)
      return this.game.hold(held.spot, piece.spot);
    return this.game.drop(held.spot, piece.spot);
  }

  #down(event) {
    if (!this.#table || !event.isPrimary || event.button !== 0) return;
    event.preventDefault();
    this.board.element.setPointerCapture(event.pointerId);
    const press = (this.#press = { start: event, latest: event, dragging: false });
    this.game.inTurn(async () => {
      if (!this.#table) return;
      const { sticks, free, openings } = this.#table;
      const near = nearest(this.board.toUnits(event), [...free, ...sticks, ...openings]);
      // Where two sticks cross, a second tap takes the other one.
      const other = near.find((piece) => piece.number !== this.#held?.number);
      press.piece = other ?? near[0];
      press.carries = press.piece !== undefined && press.piece.number !== null;
      press.lifted = press.carries && other !== undefined;
      if (press.lifted) await this.#hold(press.piece);
      this.#follow(press);
    });
  }

  #move(event) {
    const press = this.#press;
    if (press?.start.pointerId !== event.pointerId) return;
    press.latest = event;
    const { clientX, clientY } = press.start;
    press.dragging ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > DRAG_PIXELS;
    this.#follow(press);
  }

  #under(press) {
    const { free, openings } = this.#table;
    return nearest(this.board.toUnits(press.latest), [...free, this.#heldPiece(), ...openings])[0];
  }

  #follow(press) {
    if (press !== this.#press || !press.dragging || !press.carries || !this.#held) return;
    const { element, angle } = this.#heldPiece();
    const target = this.#under(press);
    const gap = this.#table.openings.includes(target) ? target : null;
    element.classList.add("following");
    this.board.element.classList.add("dragging");
    const loose = !target || gap || target.number !== null;
    lay(element, loose ? { ...this.board.toUnits(press.latest), angle } : target);
    this.#openSoon(gap, press);
  }

  #openSoon(gap, press) {
    if (sameSpot(gap?.spot, this.#waitingGap?.spot)) return;
    clearTimeout(this.#waitingGap?.timer);
    const open = async () => {
      if (press !== this.#press || !this.#held) return;
      await this.game.hold(this.#held.spot, gap.spot);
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
    this.game.inTurn(() => {
      this.board.element.classList.remove("dragging");
      this.board.element.querySelector(".following")?.classList.remove("following");
      return this.#table && finish(press);
    });
  }

  #up(event) {
    this.#release(event, (press) => {
      if (press.dragging && press.carries && this.#held)
        return this.#choose(this.#under(press), true);
      return press.lifted || this.#choose(press.piece);
    });
  }

  #cancel(event) {
    this.#release(event, () => this.#choose(null));
  }

  // A screen reader clicks an element without pointing at it.
  #click(event) {
    if (event.detail === 0 && !event.pointerType)
      this.game.inTurn(() => this.#activate(event.target.closest(".stick")));
  }

  async #activate(element) {
    const { sticks = [], free = [], openings = [] } = this.#table ?? {};
    const piece = [...sticks, ...free, ...openings].find((one) => one.element === element);
    if (!piece) return;
    const { number } = piece.number === null ? this.#held : piece;
    await this.#choose(piece);
    if (!this.#table) return;
    const inOpening =
      openings.includes(piece) && this.#table.free.find((one) => sameSpot(one.spot, piece.spot));
    this.#focus(inOpening || this.#table.sticks.find((one) => one.number === number));
  }

  #key(event) {
    const act = {
      Enter: () => this.#activate(document.activeElement),
      " ": () => this.#activate(document.activeElement),
      Escape: () => this.#held && this.#activate(this.#heldPiece().element),
      ArrowLeft: () => this.#walk(-1, true),
      ArrowRight: () => this.#walk(1, true),
      ArrowUp: () => this.#walk(-1, false),
      ArrowDown: () => this.#walk(1, false),
    }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.game.inTurn(() => this.#table && act());
  }

  /** To the next choice, or with `bySymbol` to the first one of the next symbol. */
  #walk(direction, bySymbol) {
    const choices = this.#choices();
    const group = (piece) => (bySymbol ? piece.order : piece);
    const current = choices.find((piece) => piece.element === document.activeElement) ?? choices[0];
    const groups = [...new Set(choices.map(group))];
    const next = groups.at((groups.indexOf(group(current)) + direction) % groups.length);
    this.#focus(choices.find((piece) => group(piece) === next));
  }

  #focus(piece) {
    this.board.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    piece.element.setAttribute("tabindex", 0);
    piece.element.focus();
  }
}
