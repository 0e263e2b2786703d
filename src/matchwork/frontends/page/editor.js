// Laying out a puzzle by tapping a grid. The service says which places there are, and where.

import { Board, stickElement } from "./board.js";
import { button, byId, html, onPress, svg } from "./dom.js";
import { pieceAt } from "./reach.js";
import { say } from "./service.js";

const ARROWS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};

export class Editor {
  #form;
  #canvas = null;
  #extent = "";
  #places = [];
  #made = new Map(); // a place that looks the same keeps its element
  #current = null; // the name of the place that the Tab key stops at
  #resuming = false;
  #surface = svg("svg", { id: "canvas", class: "board", role: "group" });
  #board = new Board(this.#surface, { unit: 62, smallestUnit: 24, height: 0.4 });
  #tally = html("span", { class: "soft small", role: "status" });
  #larger = button("", () => this.#change({ extent: this.#canvas.larger }));
  #clear = onPress(html("button", { type: "button" }), () => this.#clearOrUndo());
  #tools = html("div", { class: "tools" }, this.#tally, this.#larger, this.#clear);
  #again = button("", () => this.#resume(), { id: "edit-again" });

  /** `form` has `current` for the form's values, and `edit` and `replacePuzzle` to change them. */
  constructor(form) {
    this.#form = form;
    byId("editor").append(this.#surface, this.#tools);
    byId("preview").after(this.#again);
    this.#again.hidden = true;
    this.#surface.addEventListener("click", (event) => this.#tap(event));
    this.#surface.addEventListener("keydown", (event) => this.#key(event));
  }

  get isOpen() {
    return !byId("editor").hidden;
  }

  /** Show the grid, if there is one; or while it is not `open`, the way back to it. */
  show(canvas, open) {
    this.#canvas = canvas;
    byId("editor").hidden = !canvas || !open;
    this.#again.hidden = !canvas || open;
    this.#again.textContent = say("page.edit_again");
    if (this.isOpen) this.#paint(canvas);
  }

  /** The form's values from before Clear, for as long as the grid stays empty. */
  get #cleared() {
    const { puzzle, goal, cleared } = this.#form.current();
    return !puzzle && cleared?.goal === goal ? cleared : null;
  }

  #clearOrUndo() {
    if (this.#cleared) return this.#form.edit(this.#cleared);
    const cleared = { ...this.#form.current(), cleared: null };
    this.#form.replacePuzzle({ puzzle: "", extent: null, cleared });
  }

  #paint({ view, extent, larger }) {
    const hadFocus = this.#surface.contains(document.activeElement) || this.#resuming;
    this.#resuming = false;
    if (String(extent) !== this.#extent) this.#made.clear();
    this.#extent = String(extent);
    this.#places = [...view.free, ...view.sticks];
    const layer = this.#board.showBackdrop(view);
    for (const place of this.#places) layer.append(this.#element(place));
    this.#surface.ariaLabel = say("page.canvas");
    this.#tally.textContent = view.tally || say("page.tap_to_lay");
    this.#larger.textContent = say("page.larger_grid");
    this.#larger.disabled = !larger;
    this.#clear.textContent = say(this.#cleared ? "page.undo_clear" : "page.clear");
    this.#clear.disabled = !view.sticks.length && !this.#cleared;
    const current = this.#places.find(({ spot }) => spot.slot === this.#current);
    this.#enter(current ?? view.sticks[0] ?? view.free[0], hadFocus);
  }

  #resume() {
    this.#resuming = true; // the button goes, and must not take the focus with it
    this.#change({});
  }

  #element(place) {
    const laid = place.role !== "empty";
    const look = JSON.stringify([place.label, laid, place.x, place.y]);
    if (!this.#made.has(look))
      this.#made.set(look, stickElement(place, laid ? place.role : "opening"));
    place.element = this.#made.get(look);
    place.element.removeAttribute("tabindex");
    const attributes = { role: "checkbox", "aria-checked": laid, "aria-label": place.label };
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

  #change(changes) {
    this.#form.edit({ extent: this.#canvas.extent, ...changes });
  }

  /** It shows at once, and the next tap builds on it, before the service has answered. */
  #toggle(place) {
    const old = place.element;
    const focused = old === document.activeElement;
    place.role = place.role === "empty" ? "resting" : "empty";
    old.replaceWith(this.#element(place));
    this.#enter(place, focused);
    const laid = this.#places.filter(({ role }) => role !== "empty");
    this.#change({ puzzle: laid.map(({ spot }) => spot.slot).join(" ") });
  }

  #tap(event) {
    const among = { marks: [], places: this.#places, sticks: [] };
    // A screen reader's click comes from no point, but names its target.
    const place = event.detail
      ? pieceAt(this.#board.toUnits(event), among)
      : this.#places.find(({ element }) => element.contains(event.target));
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
