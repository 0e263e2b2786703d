// What the browser keeps. docs/browser.md describes the format: players' streaks live in it.

const KEY = "matchwork.v1";

const fresh = {
  lang: null,
  theme: null,
  wish: { action: "move", n: 1, level: null },
  streak: 0,
  best: 0,
  solved: 0,
  spent: [],
  recent: [],
  round: [],
  mode: "free",
  games: {},
};

function load() {
  try {
    return { ...structuredClone(fresh), ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return structuredClone(fresh);
  }
}

export const kept = load();

let saved = structuredClone(kept);

/** Write only what this tab has changed, so that it does not undo another tab's progress. */
export function save() {
  const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]);
  const changes = Object.fromEntries(Object.entries(kept).filter(differs));
  saved = structuredClone(kept);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...load(), ...changes }));
  } catch {
    // Storage is off or full; the game goes on, and is only not remembered.
  }
}

// Take over another tab's score, so that this one counts on from there.
addEventListener("storage", () => {
  const { streak, best, solved, spent } = load();
  Object.assign(kept, { streak, best, solved, spent });
});
