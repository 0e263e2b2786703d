// The address says what is on the screen: `?ID#place`, where ID is a puzzle's, if there is one.
// A puzzle to be played has `play=` before its ID as well, because apps cut the `#play` off links.
// Its value is 1, or the date of a daily puzzle. In place of an ID, `lesson=` names a lesson, and
// `day=` an earlier daily puzzle.

const listeners = [];

export function current() {
  const query = new URLSearchParams(location.search);
  const fields = location.search.slice(1).split("&");
  const hasPuzzle = query.has("puzzle") || query.has("figure");
  return {
    place: location.hash.slice(1),
    id: hasPuzzle ? fields.filter((field) => !field.startsWith("play=")).join("&") : null,
    play: query.get("play"),
    lesson: query.get("lesson"),
    day: query.get("day"),
  };
}

function queryOf({ place, id, play, lesson = null, day = null }) {
  if (lesson !== null) return `?${new URLSearchParams({ lesson })}`;
  if (day !== null) return `?${new URLSearchParams({ day })}`;
  if (!id) return "";
  return place === "play" ? `?play=${encodeURIComponent(play ?? 1)}&${id}` : `?${id}`;
}

export const href = (address) => `${location.pathname}${queryOf(address)}#${address.place}`;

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
