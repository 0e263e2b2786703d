// Hit-testing: which piece of the table a point means.

import { setup } from "./service.js";

export const sameSpot = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** How far a point is from a stick. */
function distance(point, { x, y, angle }) {
  const [dx, dy] = [Math.sin((angle * Math.PI) / 180), -Math.cos((angle * Math.PI) / 180)];
  const half = setup.stickLength / 2;
  const along = Math.max(-half, Math.min(half, (point.x - x) * dx + (point.y - y) * dy));
  return Math.hypot(point.x - x - along * dx, point.y - y - along * dy);
}

/** The piece that is meant, if any is in reach. `marks` come before all, and places before sticks. */
export function pieceAt(point, { marks, places, sticks }) {
  const scored = (pieces, handicap) =>
    pieces
      .map((piece) => ({ piece, far: distance(point, piece) }))
      .filter(({ far }) => far < setup.reach)
      .map(({ piece, far }) => ({ piece, score: far + handicap(piece) }));
  const holding = sticks.some((piece) => piece.held);
  const candidates = [
    ...scored(marks, () => -setup.stickHandicap),
    ...scored(places, () => 0),
    // Where two sticks cross, a second tap takes the other one.
    ...scored(sticks, ({ held }) => holding * setup.stickHandicap + held * setup.tie),
  ];
  return candidates.sort((a, b) => a.score - b.score)[0]?.piece;
}
