// A form that the service describes. It knows the kinds of field, and no field by name.

import { thumbnail } from "./board.js";
import { arrange, html } from "./dom.js";

const caption = (label) => html("span", {}, label);
const tick = (box, label) => html("label", { class: "tick" }, box, label);

// Each kind gives the field's `element`, and `show(value)`. It calls `set` with each new value.
const KINDS = {
  select({ name, label, choices, groups = [] }, set) {
    const change = () => set(choices[select.selectedIndex][0]);
    const select = html("select", { name, "aria-label": label, change });
    choices.forEach(([value, text], at) => {
      const group = groups[at];
      if (group && group !== groups[at - 1]) select.append(html("optgroup", { label: group }));
      (group ? select.lastChild : select).append(html("option", { value: `${value}` }, text));
    });
    return {
      element: html("label", {}, caption(label), select),
      show: (value) => (select.value = `${value}`),
    };
  },

  switch({ name, label }, set) {
    const box = html("input", { type: "checkbox", name, change: () => set(box.checked) });
    return { element: tick(box, label), show: (value) => (box.checked = value) };
  },

  text({ name, label, placeholder = "" }, set, attributes = {}) {
    const input = html("input", { name, placeholder, autocomplete: "off", ...attributes });
    input.addEventListener("input", () => set(input.value));
    return {
      element: html("label", {}, caption(label), input),
      show: (value) => input.value !== `${value ?? ""}` && (input.value = value ?? ""),
    };
  },

  // Not type=number, which hides a bad value from the service that would explain it.
  whole: (field, set) => KINDS.text(field, set, { inputmode: "numeric", size: 4 }),

  several({ name, label, choices, pairs = [] }, set) {
    const boxes = new Map();
    const change = () => set([...boxes.keys()].filter((value) => boxes.get(value).checked));
    const parts = choices.map(([value, text]) => {
      const pair = pairs.find(({ choice }) => choice === value);
      const part = pair
        ? pictureChoice(pair)
        : tick(html("input", { type: "checkbox", name }), text);
      boxes.set(value, [...part.querySelectorAll("input")].at(-1));
      return part;
    });
    const legend = html("legend", { class: pairs.length ? "unseen" : "" }, label);
    const element = html("fieldset", { change }, legend, ...parts);
    element.classList.toggle("pairs", pairs.length > 0);
    const show = (values) => {
      for (const usual of element.querySelectorAll("[type=radio][value='0']")) usual.checked = true;
      for (const [value, box] of boxes) box.checked = values.includes(value);
    };
    return { element, show };
  },
};

function pictureChoice({ choice, question, pictures }) {
  const ways = pictures.map(([text, scene], value) => {
    const radio = html("input", { type: "radio", name: choice, value, "aria-label": text });
    return html("label", {}, radio, thumbnail(scene));
  });
  return html("fieldset", {}, html("legend", {}, question), ...ways);
}

export class Fields {
  #form;
  #onChange;
  #built = new Map();

  /** A field goes in the form's element with its `data-place`.
   * `onChange` gets `{name: value}` and the field. */
  constructor(form, onChange) {
    this.#form = form;
    this.#onChange = onChange;
  }

  /** A field whose description is unchanged keeps its element, and so the focus and the caret. */
  show(fields, values) {
    const focused = this.#form.contains(document.activeElement) && document.activeElement;
    this.#built = new Map(fields.map((field) => [field.name, this.#part(field)]));
    for (const { name, note = "" } of fields) {
      this.#built.get(name).show(values[name]);
      this.#built.get(name).note.textContent = note;
    }
    for (const place of this.#form.querySelectorAll("[data-place]")) {
      const here = fields.filter((field) => field.place === place.dataset.place);
      arrange(
        place,
        here.map(({ name }) => this.#built.get(name).element),
      );
    }
    if (focused && !focused.isConnected)
      this.#control(focused.name)?.focus({ preventScroll: true });
  }

  /** Mark the field that is at fault, if any, even one under More. With `jump`, go to it. */
  blame(name, jump = false, cause = "") {
    for (const old of this.#form.querySelectorAll("[aria-invalid]")) old.ariaInvalid = null;
    const control = this.#control(name);
    if (!control) return;
    control.ariaInvalid = "true";
    if (cause) this.#built.get(name).note.textContent = cause;
    control.closest("details")?.setAttribute("open", "");
    if (jump) control.focus();
  }

  #control(name) {
    return this.#built.get(name)?.element.querySelector("input, select");
  }

  #part(field) {
    const description = JSON.stringify({ ...field, note: null });
    const old = this.#built.get(field.name);
    if (old?.description === description) return old;
    const part = KINDS[field.kind](field, (value) =>
      this.#onChange({ [field.name]: value }, field),
    );
    const note = html("span", { class: "note soft small" });
    part.element.append(note);
    part.element.dataset.kind = field.kind;
    part.element.dataset.field = field.name;
    return { ...part, note, description };
  }
}
