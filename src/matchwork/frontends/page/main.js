// Start-up, the choice of view, language and theme.
//
// A view has `places` (the hashes that it shows), `home()` (where its tab leads), `open(address)`,
// and may have `translate()` and `resize()`, which must lose nothing. With `keepsPlace`, it is
// scrolled to where it was left.

import * as address from "./address.js";
import * as bank from "./bank.js";
import { byId } from "./dom.js";
import { showTray } from "./lessons.js";
import { translateNotices } from "./notices.js";
import * as play from "./play.js";
import * as print from "./print.js";
import { attempt, language, loadSetup, say, setup } from "./service.js";
import * as solve from "./solve.js";
import * as storage from "./storage.js";
import * as teach from "./teach.js";
import * as wall from "./wall.js";

const views = { play, solve, bank, print, teach, wall };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const scrolled = new Map();
let shown = null;

const theme = () => storage.read().theme ?? (prefersDark.matches ? "dark" : "light");
const applyTheme = () => (document.documentElement.dataset.theme = theme());

function follow() {
  const here = address.current();
  const name = Object.keys(views).find((one) => views[one].places.includes(here.place));
  if (!name) {
    const place = here.play === null && here.lesson === null ? "solve" : "play";
    return address.go(here.id || here.lesson !== null ? { ...here, place } : play.home(), false);
  }
  scrolled.set(shown, scrollY);
  shown = views[name];
  for (const other of Object.keys(views)) byId(`${other}-view`).hidden = other !== name;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === `#${name}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  scrollTo(0, (shown.keepsPlace && scrolled.get(shown)) || 0);
  shown.open(here);
}

async function applyLanguage(lang) {
  await loadSetup(lang);
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = say(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", say(element.dataset.label));
  showTray();
  document.body.classList.toggle("is-guest", !setup.owner);
  document.body.classList.remove("loading");
}

async function start() {
  await applyLanguage();
  history.scrollRestoration = "manual";
  address.onChange(follow);
  follow();
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's keyboard and address bar change only the height.
    if (innerWidth !== width) shown.resize?.();
    width = innerWidth;
  });
}

const ignoring = (work) => attempt(work, () => {}); // an absent service has its own banner

for (const link of document.querySelectorAll("nav a")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    address.go(views[link.hash.slice(1)].home());
  });
}
byId("language").addEventListener("click", () =>
  ignoring(async () => {
    await applyLanguage(language() === "zh" ? "en" : "zh");
    storage.write({ lang: language() });
    translateNotices();
    shown.translate?.();
  }),
);
byId("theme").addEventListener("click", () => {
  storage.write({ theme: theme() === "dark" ? "light" : "dark" });
  applyTheme();
});
addEventListener("storagerefused", () => (byId("unsaved").hidden = false));
prefersDark.addEventListener("change", applyTheme);
applyTheme();
ignoring(start);
