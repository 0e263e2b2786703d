// Start-up, the choice of view, language and theme.

import * as bank from "./bank.js";
import { byId } from "./dom.js";
import { linkedTask, linkedText } from "./link.js";
import * as play from "./play.js";
import * as print from "./print.js";
import { attempt, language, loadSetup, say, setup } from "./server.js";
import * as solve from "./solve.js";
import { kept, save } from "./storage.js";

const views = { play, solve, bank, print };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const viewName = () => Object.keys(views).find((name) => location.hash === `#${name}`) ?? "play";
const theme = () => kept.theme ?? (prefersDark.matches ? "dark" : "light");

function applyTheme() {
  document.documentElement.dataset.theme = theme();
}

function openView(task) {
  const name = viewName();
  for (const other of Object.keys(views)) byId(`${other}-view`).hidden = other !== name;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === `#${name}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  if (name !== "solve") history.replaceState(null, "", `${location.pathname}#${name}`);
  return views[name].open(task);
}

async function applyLanguage() {
  await loadSetup();
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = say(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", say(element.dataset.label));
  byId("pick").title = say("page.picture");
  document.body.classList.toggle("is-guest", !setup.owner);
  document.body.classList.remove("loading");
}

function followLink() {
  const playing = location.hash === "#play";
  const follow = async () => {
    const task = await linkedTask(playing);
    if (playing) play.choose(task);
    else history.replaceState(null, "", "#solve");
    openView(task);
  };
  return attempt(follow, async (message, fields) => {
    history.replaceState(null, "", "#solve");
    await openView();
    solve.refuse(linkedText(), message, fields);
  });
}

async function start() {
  await applyLanguage();
  if (linkedText() === null) openView();
  else followLink();
  addEventListener("hashchange", () => openView());

  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's keyboard and address bar change only the height.
    if (innerWidth !== width) views[viewName()].resize?.();
    width = innerWidth;
  });
}

const ignoring = (work) => attempt(work, () => {}); // an absent server has its own banner

byId("language").addEventListener("click", () => {
  kept.lang = language() === "zh" ? "en" : "zh";
  save();
  ignoring(() => applyLanguage().then(() => openView()));
});
byId("theme").addEventListener("click", () => {
  kept.theme = theme() === "dark" ? "light" : "dark";
  save();
  applyTheme();
});
prefersDark.addEventListener("change", applyTheme);
applyTheme();
ignoring(start);
