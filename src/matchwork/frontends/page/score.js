// Streaks and progress. A puzzle counts once, and not at all after its answer was shown.

import { kept, save } from "./storage.js";

const REMEMBERED = 500;
const RECENT = 40;

const keyOf = ({ puzzle, action, n }) => `${puzzle} ${action} ${n}`;

/** True the first time that a puzzle is won or given up. */
function spend(task) {
  if (kept.spent.includes(keyOf(task))) return false;
  kept.spent = [...kept.spent, keyOf(task)].slice(-REMEMBERED);
  return true;
}

export function won(task) {
  if (!spend(task)) return;
  kept.solved += 1;
  kept.streak += 1;
  kept.best = Math.max(kept.best, kept.streak);
  save();
}

export function revealed(task) {
  if (spend(task)) kept.streak = 0;
  save();
}

/** Its answers were seen outside the game, which costs no streak. */
export function spoiled(task) {
  spend(task);
  save();
}

export function dealt(task) {
  kept.recent = [...kept.recent, task.puzzle].slice(-RECENT);
}
