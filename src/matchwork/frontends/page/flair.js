// What is drawn over the board: the hand that shows a new player the move, and a win's flames.

import { byId, html, svg } from "./dom.js";
import { say, setup } from "./service.js";

// Both are in the board's units. The fingertip and the flame's foot are at the origin.
const HAND =
  "M-.12 .1a.12 .12 0 0 1 .24 0v.36a.11 .11 0 0 1 .22 .04a.11 .11 0 0 1 .21 .06a.1 .1 0 0 1 .2 .06" +
  "v.3q0 .2-.12 .38h-.6q-.2-.22-.42-.56a.11 .11 0 0 1 .17-.13l.1 .13z";
const FLAME = "M0 .1c-.26 0-.26-.28-.13-.42q.1-.12 .13-.32q.2 .2 .2 .46q0 .28-.2 .28z";

function layer(id) {
  return byId(id) ?? byId("board").querySelector(".world").appendChild(svg("g", { id }));
}

/** `move` is the stick and its place, if there is one to show. */
export function showGuide(move, holding) {
  const guide = layer("guide");
  const shown = JSON.stringify(move ? [move, holding] : null);
  if (guide.dataset.shown === shown) return;
  guide.dataset.shown = shown;
  if (!move) return guide.replaceChildren();
  const [from, to] = move;
  const half = setup.stickLength / 2;
  const ghost = (name) => svg("line", { class: name, y1: -half, y2: half });
  guide.classList.toggle("holding", holding);
  for (const [end, { x, y, angle }] of Object.entries({ from, to })) {
    guide.style.setProperty(`--${end}`, `translate(${x}px, ${y}px)`);
    guide.style.setProperty(`--${end}-turn`, `rotate(${angle}deg)`);
  }
  const hand = svg("g", { class: "hand" }, svg("path", { d: HAND }));
  guide.replaceChildren(ghost("place"), ghost("carried"), hand);
}

/** Light these sticks, from left to right. The flames go out by themselves. */
export function showFlames(sticks) {
  const flame = ({ x, y, angle }) => {
    const [turn, reach] = [(angle * Math.PI) / 180, setup.stickLength / 2 - 0.05];
    const head = `translate(${x + reach * Math.sin(turn)} ${y - reach * Math.cos(turn)})`;
    const fire = svg("g", {}, svg("path", { d: FLAME }), svg("path", { d: FLAME, class: "core" }));
    fire.style.animationDelay = `${x * 50}ms`;
    return svg("g", { transform: head }, fire);
  };
  layer("flames").replaceChildren(...sticks.map(flame));
}

export function starRow(won) {
  const star = (_, at) => html("i", { class: at < won ? "star" : "star unwon" });
  const attributes = { class: "stars", role: "img", "aria-label": say("play.stars", { n: won }) };
  return html("span", attributes, ...Array.from({ length: setup.mostStars }, star));
}
