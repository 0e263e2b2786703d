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
    return { ...fresh, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return { ...fresh };
  }
}

export const kept = load();

export function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Storage is off or full; the game goes on, and is only not remembered.
  }
}

// Take over another tab's score, or this one would write an older one over it.
addEventListener("storage", () => {
  const { streak, best, solved, spent } = load();
  Object.assign(kept, { streak, best, solved, spent });
});
