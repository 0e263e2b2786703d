// A link spells out a puzzle and its rules, with the names of the API's query.

import { call, queryOf } from "./server.js";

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

export const linkedText = () => new URLSearchParams(location.search).get("puzzle");

/** The server reads the link, so that the page accepts and refuses just what the API does. */
export const linkedTask = (playing) => call(`page/link${location.search}`, { query: { playing } });
