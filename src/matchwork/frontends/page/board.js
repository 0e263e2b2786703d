// Paints what the service lays out. It knows no rule and no position of its own.

import { svg } from "./dom.js";
import { setup } from "./service.js";

const SMALLEST_UNIT = 33; // pixels for the side of a digit, below which a finger would miss
const TWO_ROWS = 5.7; // their height, in sides of a digit
const TRAVEL_MS = 850;
const TURN_MS = 1600;

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function shape([points, paint, width]) {
  const element = svg(width ? "polyline" : "polygon", { points: points.join(" ") });
  if (width) element.setAttribute("stroke-width", width);
  element.style[width ? "stroke" : "fill"] = `var(--${paint})`;
  return element;
}

const looks = new Map();

/** A stick's parts. Copies are much quicker to make, and a lift shows dozens of places. */
function look(role) {
  if (!looks.has(role)) looks.set(role, svg("g", {}, ...partsOf(role)));
  return looks.get(role).cloneNode(true).childNodes;
}

function partsOf(role) {
  const length = setup.stickLength + 0.16;
  const halo = svg("rect", {
    class: "halo",
    x: -0.16,
    y: -length / 2,
    width: 0.32,
    height: length,
    rx: 0.16,
  });
  const dots = role === "opening" && svg("line", { y1: -0.34, y2: 0.35 });
  return [halo, ...(dots ? [dots] : (setup.stickShapes[role] ?? []).map(shape))];
}

function dress(element, role) {
  if (element.dataset.role === role) return;
  element.classList.remove(element.dataset.role);
  element.classList.add(role);
  element.dataset.role = role;
  element.replaceChildren(...look(role));
}

export function lay(element, { x, y, angle }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
}

export function stickElement(stick, role = stick.role) {
  const element = svg("g", { class: "stick" });
  dress(element, role);
  lay(element, stick);
  return element;
}

/** A small still picture, which the style sheet sizes. */
export function thumbnail({ width, height, backdrop, sticks, arrows }) {
  const parts = [
    ...backdrop.map(shape),
    ...sticks.map((one) => stickElement(one)),
    ...arrows.map(shape),
  ];
  const frame = { class: "thumbnail", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true };
  return svg("svg", frame, ...parts);
}

export class Board {
  #under = svg("g");
  #sticks = svg("g");
  #targets = svg("g");
  #over = svg("g");
  #world = svg("g", { class: "world" }, this.#under, this.#targets, this.#sticks, this.#over);
  #numbered = new Map();
  #frame = { left: 0, top: 0, unit: 1 };
  #extent = null;

  /** `limits` has the largest unit in pixels, and the largest share of the window's height.
   * With no share, the style sheet sets the height. */
  constructor(element, limits) {
    this.element = element;
    this.limits = limits;
    element.append(this.#world);
    new ResizeObserver(() => this.#extent && this.#centre(true)).observe(element);
  }

  /** The room for one row, in the service's units. */
  get width() {
    // In a low board, a second row would make the sticks smaller still.
    const onTwoRows = this.limits.height ? Infinity : this.element.clientHeight / TWO_ROWS;
    const unit = Math.min(this.limits.smallestUnit ?? SMALLEST_UNIT, onTwoRows || Infinity);
    return Math.max(4, Math.min(100, Math.floor((10 * this.element.clientWidth) / unit) / 10));
  }

  /** From the page's corner, as the page may scroll while a tap waits for its turn. */
  toUnits({ pageX, pageY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const frame = this.#frame;
    return {
      x: (pageX - scrollX - left - frame.left) / frame.unit,
      y: (pageY - scrollY - top - frame.top) / frame.unit,
    };
  }

  clear() {
    for (const layer of [this.#under, this.#sticks, this.#targets, this.#over])
      layer.replaceChildren();
    this.#numbered.clear();
    this.#extent = null;
    this.element.style.height = "";
  }

  /** A picture that cannot be touched. If it is an answer, its sticks travel one by one. */
  async showScene(scene) {
    this.clear();
    this.#fit(scene, true);
    const elements = scene.sticks.map((stick) => stickElement(stick));
    const arrows = svg("g", { class: "arrows" }, ...scene.arrows.map(shape));
    const shapes = scene.backdrop.map(shape);
    const backdrop = svg("g", { class: "arrows" }, ...shapes.slice(scene.scenery));
    this.#under.append(...shapes.slice(0, scene.scenery), backdrop);
    this.#sticks.append(...elements);
    this.#over.append(arrows);
    const turning = scene.turned && this.turnOver();
    if (calm() || !scene.journeys.length) return;
    for (const late of [arrows, backdrop]) late.classList.add("waiting");
    const journeys = scene.journeys.map(([from, to]) => {
      const outside = { ...scene.sticks[from ?? to], y: -1 };
      const element =
        to === null ? this.#over.appendChild(stickElement(outside, "resting")) : elements[to];
      lay(element, scene.sticks[from] ?? outside);
      element.classList.toggle("gone", from === null);
      return [element, scene.sticks[to] ?? outside, to === null];
    });
    await turning;
    await pause(400);
    for (const [element, end, leaves] of journeys) {
      element.classList.add("travelling");
      element.classList.toggle("gone", leaves);
      lay(element, end);
      await pause(TRAVEL_MS);
    }
    for (const late of [arrows, backdrop]) late.classList.remove("waiting");
  }

  /** Only what lies under the sticks. Returns the layer in which the caller lays its own. */
  showBackdrop(view) {
    this.clear();
    this.#fit(view, true);
    this.#under.append(...view.backdrop.map(shape));
    return this.#sticks;
  }

  /** Show the board as it was set, and turn it half round to how it lies now. */
  async turnOver() {
    if (calm()) return;
    const asSet = { transform: "rotate(-180deg)" };
    const frames = [
      asSet,
      { ...asSet, offset: 0.45, easing: "ease-in-out" },
      { transform: "none" },
    ];
    this.element.animate(frames, TURN_MS);
    await pause(TURN_MS);
  }

  /** A table in play. Sticks keep their elements, so every change is a movement. */
  showTable(table, marks = []) {
    const fresh = !this.#numbered.size;
    if (fresh) this.clear();
    this.#fit(table, fresh);
    this.#under.replaceChildren(...table.backdrop.map(shape));
    for (const piece of table.sticks) {
      if (!this.#numbered.has(piece.number)) {
        this.#numbered.set(piece.number, this.#sticks.appendChild(stickElement(piece)));
      }
      piece.element = this.#numbered.get(piece.number);
      dress(piece.element, piece.role);
      if (!piece.element.classList.contains("following")) lay(piece.element, piece);
    }
    for (const piece of table.free) piece.element = stickElement(piece);
    for (const piece of table.openings) piece.element = stickElement(piece, "opening");
    this.#targets.replaceChildren(
      ...[...table.free, ...table.openings].map((piece) => piece.element),
    );
    this.#over.replaceChildren(...marks.map((stick) => stickElement(stick, "mark")));
  }

  // The height is set once, so that the page stays put while gaps open and close.
  #fit({ width, height }, anew) {
    const { element, limits } = this;
    this.#extent = { width, height };
    if (anew && limits.height) {
      const across = Math.min(element.clientWidth / width, limits.unit);
      const tallest = Math.max(
        innerHeight * limits.height,
        height * (limits.smallestUnit ?? SMALLEST_UNIT),
      );
      element.style.height = `${Math.min(across * height, tallest)}px`;
    }
    this.#centre(anew);
  }

  #centre(atOnce) {
    const { width, height } = this.#extent;
    const { clientWidth, clientHeight } = this.element;
    const unit = Math.min(clientWidth / width, clientHeight / height, this.limits.unit);
    const [left, top] = [(clientWidth - unit * width) / 2, (clientHeight - unit * height) / 2];
    this.#frame = { left, top, unit };
    this.#world.style.transition = atOnce ? "none" : "";
    this.#world.style.transform = `translate(${left}px, ${top}px) scale(${unit})`;
  }
}
