// The map: the course as a path of lessons, and the other ways to play.

import { thumbnail } from "./board.js";
import { button, byId, html, svg } from "./dom.js";
import { playerButton } from "./players.js";
import { say } from "./service.js";

const ICONS = {
  daily: "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5",
  free: "M4 4h16v16H4zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1",
  round: "M5 21V4h14l-3 4.5 3 4.5H5",
  classics: "M12 6q-4-3-9-1v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14",
  locked: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  passed: "M5 12.5l5 5 9-11",
};

const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );

function way(name, text, note, go) {
  const element = button(icon(name), go);
  element.append(html("span", {}, text), note ? html("small", { class: "soft" }, note) : "");
  return element;
}

function stop({ id, title, picture, open, passed, here, stars, most }, at, game) {
  const label = say("play.stars_of", { n: stars, most });
  const tally = html("span", { class: "soft small", role: "img", "aria-label": label });
  tally.append(html("i", { class: stars ? "star" : "star unwon" }), ` ${stars}/${most}`);
  const why = html("span", { class: "why soft small", role: "status" });
  const press = () =>
    open ? game.go({ mode: "lesson", lesson: id }) : (why.textContent = say("play.locked"));
  const element = button(picture && thumbnail(picture), press, { "data-lesson": id });
  const sign = !open ? icon("locked") : passed ? icon("passed") : `${at + 1}`;
  element.append(html("span", { class: "sign" }, sign), html("b", {}, title), open ? tally : why);
  element.classList.toggle("locked", !open);
  element.classList.toggle("passed", passed);
  if (here) element.ariaCurrent = "step";
  return html("li", {}, element);
}

export function showMap({ map, dailyDone, run }, game) {
  const { path, classics } = map;
  const mode = (name, note) => way(name, say(`play.${name}`), note, () => game.go({ mode: name }));
  const daily = mode("daily", run);
  daily.classList.toggle("passed", dailyDone);
  const toClassics = () => game.go({ mode: "lesson", lesson: classics.id });
  const ways = [
    daily,
    mode("free"),
    mode("round"),
    way("classics", classics.title, "", toClassics),
  ];
  const isOpening = !byId("map").firstChild;
  byId("map").replaceChildren(
    playerButton(map.player, game),
    html("div", { class: "ways" }, ...ways),
    html("ol", { class: "path" }, ...path.map((one, at) => stop(one, at, game))),
  );
  if (isOpening) byId("map").querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}
