// Small helpers. Text always goes in as text: nothing here or elsewhere writes HTML.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, text);
}

/** Show a message; `tone` is "good", "bad", "note" or nothing. */
export function tell(element, tone, ...content) {
  element.replaceChildren(...content.filter(Boolean));
  if (tone) element.dataset.tone = tone;
  else delete element.dataset.tone;
}

/** As `replaceChildren`, but those that stay are not touched, and so keep the focus. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const old of [...parent.children]) if (!wanted.has(old)) old.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

/** After a field in `fields` is changed, it stays under the finger while `around` grows or shrinks. */
export function keepInPlace(fields, around) {
  let anchor = null;
  const top = (element) => element.getBoundingClientRect().top;
  const hold = ({ target }) => (anchor = { target, top: top(target) });
  fields.addEventListener("input", hold, true);
  for (const gesture of ["pointerdown", "wheel", "keydown"])
    addEventListener(gesture, () => (anchor = null), { passive: true });
  new ResizeObserver(() => {
    if (anchor?.target.offsetParent) scrollBy(0, top(anchor.target) - anchor.top);
  }).observe(around);
}

/** Call `use` with each file that is picked after a click on the button. */
export function onFile(opener, input, use) {
  opener.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) use(file);
  });
}

/** Call `work` on a press of the button, but not for a second press while it is under way. */
export function onPress(element, work) {
  // The second half of a double tap may come after quick work is done.
  element.addEventListener("click", ({ detail }) => detail > 1 || whileBusy(element, work));
  return element;
}

export async function whileBusy(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await work();
  } finally {
    element.ariaBusy = "false";
  }
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}
