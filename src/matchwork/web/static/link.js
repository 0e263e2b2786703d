// A link spells out a puzzle and its rules, with the names of the API's query.

import { queryOf } from "./server.js";

/** A task's `n` may be null, for the fewest moves that work. */
export function taskQuery({ puzzle, action, n, rules, shapes, leading_zeros, ops, max_number }) {
  const count = n === null ? { fewest: true } : { [action === "move" ? "moves" : action]: n };
  return {
    puzzle,
    ...count,
    rules,
    shape: shapes,
    leading_zeros: leading_zeros || null,
    ops,
    max_number,
  };
}

export const linkTo = (task, view) =>
  `${location.origin}${location.pathname}?${queryOf(taskQuery(task))}#${view}`;

export function linkedTask() {
  // A link typed by hand leaves its + and = unescaped.
  const byHand = /puzzle=[^&]*=/.test(location.search);
  const query = new URLSearchParams(
    byHand ? location.search.replaceAll("+", "%2B") : location.search,
  );
  if (!query.has("puzzle")) return null;
  const action = ["add", "remove"].find((name) => query.has(name)) ?? "move";
  return {
    puzzle: query.get("puzzle"),
    action,
    n:
      query.get("fewest") === "true"
        ? null
        : Number(query.get(action === "move" ? "moves" : action) ?? 1),
    rules: query.get("rules") ?? "standard",
    shapes: query.getAll("shape"),
    leading_zeros: query.get("leading_zeros") === "true",
    ops: query.get("ops")?.replaceAll(" ", "+") ?? "+-*/",
    max_number: query.get("max_number"),
  };
}
