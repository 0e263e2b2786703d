// The address says what is on the screen: `?ID#place`, where ID is a puzzle's, if there is one.

const listeners = [];

export function current() {
  const query = new URLSearchParams(location.search);
  const id = query.has("puzzle") || query.has("figure") ? location.search.slice(1) : null;
  return { place: location.hash.slice(1), id };
}

export const href = ({ place, id }) => `${location.pathname}${id ? `?${id}` : ""}#${place}`;

/** Make the address say what the screen shows already. With `anew`, Back returns to the old one. */
export function note(address, anew = false) {
  if (href(address) !== href(current()))
    history[anew ? "pushState" : "replaceState"](null, "", href(address));
}

export function go(address, anew = true) {
  note(address, anew);
  for (const listener of listeners) listener();
}

export function onChange(listener) {
  listeners.push(listener);
  addEventListener("popstate", listener);
}
