// Paints what the server lays out. It knows no rule and no position of its own.

import { svg } from "./dom.js";
import { setup } from "./server.js";

const SMALLEST_UNIT = 33; // pixels for the side of a digit, below which a finger would miss
const TRAVEL_MS = 850;

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function shape([points, paint, width]) {
  const element = svg(width ? "polyline" : "polygon", { points: points.join(" ") });
  if (width) element.setAttribute("stroke-width", width);
  element.style[width ? "stroke" : "fill"] = `var(--${paint})`;
  return element;
}

function dress(element, role) {
  if (element.dataset.role === role) return;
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
  element.classList.remove(element.dataset.role);
  element.classList.add(role);
  element.dataset.role = role;
  element.replaceChildren(halo, ...(dots ? [dots] : (setup.stickShapes[role] ?? []).map(shape)));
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

const area = (name, [x, y, width, height]) =>
  svg("rect", { class: name, x, y, width, height, rx: 0.18 });

export class Board {
  #under = svg("g");
  #sticks = svg("g");
  #targets = svg("g");
  #over = svg("g");
  #world = svg("g", { class: "world" }, this.#under, this.#targets, this.#sticks, this.#over);
  #numbered = new Map();
  #frame = { left: 0, top: 0, unit: 1 };

  /** `limits` has the largest unit in pixels, and the largest share of the window's height. */
  constructor(element, limits) {
    this.element = element;
    this.limits = limits;
    element.append(this.#world);
  }

  /** The room for one row, in the server's units. */
  get width() {
    const unit = this.limits.smallestUnit ?? SMALLEST_UNIT;
    return Math.max(4, Math.min(100, Math.floor((10 * this.element.clientWidth) / unit) / 10));
  }

  toUnits({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const frame = this.#frame;
    return {
      x: (clientX - left - frame.left) / frame.unit,
      y: (clientY - top - frame.top) / frame.unit,
    };
  }

  clear() {
    for (const layer of [this.#under, this.#sticks, this.#targets, this.#over])
      layer.replaceChildren();
    this.#numbered.clear();
    this.element.style.height = "";
  }

  /** A picture that cannot be touched. If it is an answer, its sticks travel one by one. */
  async showScene(scene) {
    this.clear();
    this.#fit(scene, true);
    const elements = scene.sticks.map((stick) => stickElement(stick));
    const arrows = svg("g", { class: "arrows" }, ...scene.arrows.map(shape));
    this.#sticks.append(...elements);
    this.#over.append(arrows);
    if (calm() || !scene.journeys.length) return;
    arrows.classList.add("waiting");
    const journeys = scene.journeys.map(([from, to]) => {
      const outside = { ...scene.sticks[from ?? to], y: -1 };
      const element =
        to === null ? this.#over.appendChild(stickElement(outside, "resting")) : elements[to];
      lay(element, scene.sticks[from] ?? outside);
      element.classList.toggle("gone", from === null);
      return [element, scene.sticks[to] ?? outside, to === null];
    });
    await pause(400);
    for (const [element, end, leaves] of journeys) {
      element.classList.add("travelling");
      element.classList.toggle("gone", leaves);
      lay(element, end);
      await pause(TRAVEL_MS);
    }
    arrows.classList.remove("waiting");
  }

  /** A table in play. Sticks keep their elements, so every change is a movement. */
  showTable(table) {
    const fresh = !this.#numbered.size;
    if (fresh) this.clear();
    this.#fit(table, fresh);
    this.#under.replaceChildren(...table.faults.map((box) => area("fault", box)));
    if (table.matchbox) this.#under.append(area("matchbox", table.matchbox));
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
    this.#over.replaceChildren();
  }

  showHint({ area: box, marks }) {
    const elements = marks.map((stick) => stickElement(stick, "mark"));
    this.#over.replaceChildren(...(box ? [area("pointed", box)] : []), ...elements);
  }

  // The height is set once, so that the page stays put while gaps open and close.
  #fit({ width, height }, anew) {
    const { element, limits } = this;
    const across = Math.min(element.clientWidth / width, limits.unit);
    if (anew) {
      const tallest = Math.max(
        innerHeight * limits.height,
        height * (limits.smallestUnit ?? SMALLEST_UNIT),
      );
      element.style.height = `${Math.min(across * height, tallest)}px`;
    }
    const unit = Math.min(across, element.clientHeight / height);
    const left = (element.clientWidth - unit * width) / 2;
    const top = (element.clientHeight - unit * height) / 2;
    this.#frame = { left, top, unit };
    this.#world.style.transition = anew ? "none" : "";
    this.#world.style.transform = `translate(${left}px, ${top}px) scale(${unit})`;
  }
}
