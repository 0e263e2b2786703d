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

const toMiddle = (point, { x, y }) => Math.hypot(point.x - x, point.y - y);

/** Whether a carried stick is near enough to a place to jump into it. */
export const snapsTo = (point, place) => distance(point, place) < setup.reach / 2;

/** The piece that is meant, if any is in reach. `marks` come before all, and places before sticks. */
export function pieceAt(point, { marks, places, sticks }) {
  const scored = (pieces, handicap) =>
    pieces
      .map((piece) => ({ piece, far: distance(point, piece) }))
      .filter(({ far }) => far < setup.reach)
      // Of places that overlap along one line, the nearest middle wins.
      .map(({ piece, far }) => ({
        piece,
        score: far + setup.tie * toMiddle(point, piece) + handicap(piece),
      }));
  const holding = sticks.some((piece) => piece.held);
  // However crowded the places are, a stick can be taken by its middle.
  const isClear = places.every((place) => toMiddle(point, place) > setup.reach / 2);
  const yields = (stick) => holding && !(isClear && toMiddle(point, stick) < setup.reach / 4);
  const candidates = [
    ...scored(marks, () => -setup.stickHandicap),
    ...scored(places, () => 0),
    // Where two sticks cross, a second tap takes the other one.
    ...scored(sticks, (one) => yields(one) * setup.stickHandicap + one.held * setup.tie),
  ];
  return candidates.sort((a, b) => a.score - b.score)[0]?.piece;
}
