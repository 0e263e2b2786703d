// Laying out a puzzle by hand. The page only reports taps and strokes; the service lays the sticks.

import { Board, stickElement, thumbnail } from "./board.js";
import { button, byId, html, onPress, svg } from "./dom.js";
import { pieceAt } from "./reach.js";
import { say } from "./service.js";
import * as underlay from "./underlay.js";

const ARROWS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};
const LONGEST_TAP = 0.3; // in lengths of a stick, as is the next
const POINTS_APART = 0.08;
const UNDO_STEPS = 20;

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const pairs = (points) => points.map(({ x, y }) => [x, y]);

export class Editor {
  #form;
  #canvas = null;
  #extent = "";
  #offered = "";
  #places = [];
  #made = new Map(); // a place that looks the same keeps its element
  #current = null; // the name of the place that the Tab key stops at
  #resuming = false;
  #stroke = null; // the `points` and the `ink` of the one that is being drawn
  #layer = null;
  #starts = html("div", { id: "starts", role: "group" });
  #surface = svg("svg", { id: "canvas", class: "board", role: "group" });
  #board = new Board(this.#surface, { unit: 62, smallestUnit: 24, height: 0.4 });
  #tally = html("span", { class: "soft small", role: "status" });
  #larger = button("", () => this.#form.edit({ extent: this.#canvas.larger }));
  #undo = button("", () => this.#goBack());
  #clear = onPress(html("button", { type: "button" }), () => this.#replace(""));
  #tools = html("div", { class: "tools" }, this.#tally, this.#larger, this.#undo, this.#clear);
  #again = button("", () => this.#resume(), { id: "edit-again" });

  /** `form` has `current` for the form's values, and `edit` and `replacePuzzle` to change them. */
  constructor(form) {
    this.#form = form;
    byId("editor").append(this.#starts, this.#surface, this.#tools);
    byId("preview").after(this.#again);
    this.#again.hidden = true;
    const listeners = {
      pointerdown: (event) => this.#begin(event),
      pointermove: (event) => this.#extend(event),
      pointerup: (event) => this.#finish(event),
      pointercancel: () => this.#abandon(),
      click: (event) => this.#clickWithoutPointer(event),
      keydown: (event) => this.#key(event),
    };
    for (const [name, listener] of Object.entries(listeners))
      this.#surface.addEventListener(name, listener);
  }

  get isOpen() {
    return !byId("editor").hidden;
  }

  /** Show the canvas, if there is one; or while it is not `open`, the way back to it. */
  show(canvas, open) {
    this.#canvas = canvas;
    byId("editor").hidden = !canvas || !open;
    this.#again.hidden = !canvas || open;
    this.#again.textContent = say("page.edit_again");
    if (this.isOpen) this.#paint(canvas);
  }

  #paint({ view, extent, larger, starts, underlay: matrix }) {
    const hadFocus = this.#surface.contains(document.activeElement) || this.#resuming;
    this.#resuming = false;
    if (String(extent) !== this.#extent) this.#made.clear();
    this.#extent = String(extent);
    this.#places = [...view.free, ...view.sticks];
    this.#layer = this.#board.showBackdrop(view);
    if (matrix) this.#layer.append(underlay.element(view, matrix));
    for (const place of this.#places) this.#layer.append(this.#element(place));
    if (this.#stroke) this.#layer.append(this.#stroke.ink);
    this.#offer(starts);
    this.#surface.ariaLabel = say("page.canvas");
    this.#tally.textContent = view.tally || say("page.draw_to_lay");
    this.#larger.textContent = say("page.larger_grid");
    this.#larger.disabled = !larger;
    this.#undo.textContent = say("page.undo_edit");
    this.#undo.disabled = !this.#earlier.length;
    this.#clear.textContent = say("page.clear");
    this.#clear.disabled = !view.sticks.length;
    const current = this.#places.find(({ spot }) => spot.slot === this.#current);
    const entered = current ?? view.sticks[0] ?? view.free[0];
    if (entered) this.#enter(entered, hadFocus);
  }

  /** The same pictures keep their buttons, and so the focus and how far they are scrolled. */
  #offer(starts) {
    const offered = String(starts.map(({ label }) => label));
    if (offered === this.#offered) return;
    this.#offered = offered;
    this.#starts.ariaLabel = say("page.starts");
    this.#starts.replaceChildren(
      ...starts.map(({ puzzle, label, scene }) =>
        button(thumbnail(scene), () => this.#replace(puzzle), {
          "aria-label": label,
          title: label,
        }),
      ),
    );
    this.#starts.scrollLeft = 0;
  }

  #resume() {
    this.#resuming = true; // the button goes, and must not take the focus with it
    this.#form.edit({});
  }

  /** The form's values from before each change that can be undone, the latest last. */
  get #earlier() {
    const { earlier = [], goal } = this.#form.current();
    return earlier.filter((values) => values.goal === goal);
  }

  #remembering(values) {
    const now = { ...values, earlier: undefined, extent: this.#canvas.extent };
    return [...this.#earlier, now].slice(-UNDO_STEPS);
  }

  #goBack() {
    const earlier = this.#earlier;
    if (earlier.length) this.#form.edit({ ...earlier.pop(), earlier, is_new: false });
  }

  /** Another puzzle may bring its own task and rules, so Undo has to bring back all the values. */
  #replace(puzzle) {
    this.#form.replacePuzzle({ puzzle, earlier: this.#remembering(this.#form.current()) });
  }

  /** Gestures queue up in the form's values, so none is lost while the service is slow. */
  #send(gesture) {
    const { extent } = this.#canvas;
    const { goal, puzzle, gestures = [] } = this.#form.current();
    const earlier = this.#remembering({ goal, puzzle, gestures });
    this.#form.edit({ extent, earlier, gestures: [...gestures, [extent, gesture]] });
  }

  #element(place) {
    const laid = place.role !== "empty";
    const look = JSON.stringify([place.label, laid, place.x, place.y]);
    if (!this.#made.has(look))
      this.#made.set(look, stickElement(place, laid ? place.role : "opening"));
    place.element = this.#made.get(look);
    place.element.removeAttribute("tabindex");
    const doubted = this.#canvas.doubted?.includes(place.spot.slot) ?? false;
    place.element.classList.toggle("doubted", doubted);
    const label = doubted ? say("page.doubted_place", { place: place.label }) : place.label;
    const attributes = { role: "checkbox", "aria-checked": laid, "aria-label": label };
    for (const [name, value] of Object.entries({ ...attributes, "data-name": place.spot.slot }))
      place.element.setAttribute(name, value);
    return place.element;
  }

  #enter(place, focus) {
    this.#surface.querySelector("[tabindex]")?.removeAttribute("tabindex");
    this.#current = place.spot.slot;
    place.element.setAttribute("tabindex", 0);
    if (focus) place.element.focus({ preventScroll: true });
  }

  /** It shows at once, before the service has answered. */
  #toggle(place) {
    const old = place.element;
    const focused = old === document.activeElement;
    place.role = place.role === "empty" ? "resting" : "empty";
    old.replaceWith(this.#element(place));
    this.#enter(place, focused);
    this.#send(place.spot.slot);
  }

  #begin(event) {
    this.#abandon(); // a second finger means a pinch
    if (!event.isPrimary || event.button) return;
    this.#surface.setPointerCapture(event.pointerId);
    const ink = this.#layer.appendChild(svg("polyline", { class: "ink" }));
    this.#stroke = { points: [this.#board.toUnits(event)], ink };
  }

  #extend(event) {
    if (!this.#stroke) return;
    const { points, ink } = this.#stroke;
    const point = this.#board.toUnits(event);
    if (apart(point, points.at(-1)) < POINTS_APART) return;
    points.push(point);
    ink.setAttribute("points", pairs(points).join(" "));
  }

  /** A stroke's ink stays until the reply replaces it with sticks. */
  #finish(event) {
    if (!this.#stroke) return;
    this.#extend(event);
    const { points } = this.#stroke;
    this.#stroke = null;
    const isTap = points.every((point) => apart(point, points[0]) < LONGEST_TAP);
    const place = isTap && pieceAt(points[0], { marks: [], places: this.#places, sticks: [] });
    if (place) this.#toggle(place);
    else if (!isTap) this.#send(pairs(points));
  }

  #abandon() {
    this.#stroke?.ink.remove();
    this.#stroke = null;
  }

  /** A screen reader's click comes from no point, but names its target. */
  #clickWithoutPointer({ detail, target }) {
    const place = !detail && this.#places.find(({ element }) => element.contains(target));
    if (place) this.#toggle(place);
  }

  #key(event) {
    const here = this.#places.find(({ element }) => element === event.target);
    if (!here || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) this.#enter(this.#neighbour(here, ...ARROWS[event.key]), true);
    else if (event.key === "Enter" || event.key === " ") this.#toggle(here);
    else return;
    event.preventDefault();
  }

  /** The nearest place in the next line across. Each line is half a step on, so none is skipped. */
  #neighbour(here, axis, sign) {
    const other = axis === "x" ? "y" : "x";
    const ahead = (place) => sign * (place[axis] - here[axis]);
    const cost = (place) => 4 * ahead(place) + Math.abs(place[other] - here[other]);
    const choices = this.#places.filter((place) => ahead(place) > 0.01);
    return choices.sort((a, b) => cost(a) - cost(b) || sign * (a[other] - b[other]))[0] ?? here;
  }
}
