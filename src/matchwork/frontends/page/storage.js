// What the browser keeps. docs/browser.md describes the format: players' streaks live in it.

const GAME = "matchwork.v1";
const FIRST_SITE = "matchwork.first-site";
const INHERITED = `${GAME} inherited`;

/**
 * What this site adds to the names under which it stores things, as one origin may have several.
 *
 * The first to be opened adds nothing, and so goes on with what an older release stored for all of
 * them. The others add their folder, and start from a copy of that.
 */
export const SITE_SUFFIX = siteSuffix();

function siteSuffix() {
  const folder = new URL(".", location.href).pathname;
  try {
    if (!localStorage.getItem(FIRST_SITE)) {
      localStorage.setItem(INHERITED, localStorage.getItem(GAME) ?? "{}");
      localStorage.setItem(FIRST_SITE, folder);
    }
    return localStorage.getItem(FIRST_SITE) === folder ? "" : ` ${folder}`;
  } catch {
    return ""; // `write` is refused too, and reports it
  }
}

const KEY = GAME + SITE_SUFFIX;

let unsaved = null; // all of it, once the browser has refused to store it

/** Always from the store, as another tab may have moved on. */
export function read() {
  try {
    if (unsaved) return unsaved;
    return { ...JSON.parse(localStorage.getItem(KEY) ?? localStorage.getItem(INHERITED)) };
  } catch {
    return {};
  }
}

export function write(changes) {
  const all = { ...read(), ...changes };
  try {
    const text = JSON.stringify(all);
    if (text !== localStorage.getItem(KEY)) localStorage.setItem(KEY, text);
    unsaved = null;
  } catch {
    if (!unsaved) dispatchEvent(new Event("storagerefused"));
    unsaved = all;
  }
}

/** Write only the fields of `after` that differ from `before`, which `read` gave. */
export function update(before, after) {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]);
  const changes = Object.entries(after).filter(differs);
  if (changes.length) write(Object.fromEntries(changes));
}

/** A form's values last as long as the tab, so that a reload loses none. */
export function readForm(name) {
  try {
    return { ...JSON.parse(sessionStorage.getItem(`${KEY}.${name}`)) };
  } catch {
    return {};
  }
}

export function writeForm(name, values) {
  try {
    sessionStorage.setItem(`${KEY}.${name}`, JSON.stringify(values));
  } catch {
    // The form works on, and starts afresh after a reload.
  }
}

export const onChangeElsewhere = (notice) =>
  addEventListener("storage", ({ key }) => key === KEY && notice());
