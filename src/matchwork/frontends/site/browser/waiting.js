// What the site adds to the screen: the wait for Python, its own notices, and the licences' link.

import * as address from "./address.js";
import build from "./build.js";
import { button, byId, html, svg } from "./dom.js";
import { siteUrl } from "./parts.js";

const message = html("span", { role: "status" });
const bar = html("progress", { value: 0, "data-label": "site.progress" });
const retry = button("", () => {}, { "data-text": "site.retry", hidden: "" });
const panel = html("div", { id: "starting", class: "small" }, message, retry, bar);
const notice = html("p", { id: "notice", class: "soft small", role: "status" });
const licences = html("a", { href: siteUrl("licences.txt"), "data-text": "site.licences" });
const early = svg("g", { id: "early" });

let words = null;

// The page translates whatever has `data-text`, now and at each change of language.
function write(element, key) {
  element.dataset.text = key;
  element.textContent = words?.[key][0] ?? "";
}

export const setWords = (catalogue) => (words = catalogue);
export const notify = (key) => write(notice, key);

/** A link's puzzle as it is spelled there, which is all that can be shown without Python. */
function showLink() {
  const { place, id } = address.current();
  const query = new URLSearchParams(id?.replaceAll("+", "%2B"));
  const text = !build.unwrittenGoals.includes(query.get("goal")) && query.get("puzzle");
  const fitted = text?.length > 10 ? { textLength: "90%", lengthAdjust: "spacingAndGlyphs" } : {};
  byId(place === "play" ? "board" : "preview").append(early);
  early.replaceChildren(...(text ? [svg("text", { x: "50%", y: "50%", ...fitted }, text)] : []));
}

/** A tap waits its turn. A ring shows that it was felt. */
function showTap({ clientX, clientY }) {
  if (!byId("board").querySelector(".stick")) return;
  const { left, top } = byId("board").getBoundingClientRect();
  byId("board").append(early);
  early.append(svg("circle", { cx: clientX - left, cy: clientY - top, r: 16 }));
}

function showProgress(share) {
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

function sayTooOld() {
  [byId("too-old").hidden, panel.hidden] = [false, true];
}

function offerRetry(error) {
  console.error(`Failed to load resource: ${error}`);
  if (error.name === "CompileError") sayTooOld();
  write(message, "site.not_loaded");
  [retry.hidden, bar.hidden] = [false, true];
  return new Promise((resolve) => (retry.onclick = window.ononline = resolve));
}

/** Show the wait for `load(progress)`, and offer to try again until it has resolved. */
export async function until(load) {
  const listening = new AbortController();
  const { signal } = listening;
  byId("board").addEventListener("pointerup", showTap, { signal });
  address.onChange(() => signal.aborted || showLink());
  showLink();
  document.body.append(panel);
  document.querySelector("main").append(html("footer", { class: "soft small" }, notice, licences));
  if (!self.DecompressionStream) sayTooOld();
  for (;;) {
    write(message, "site.starting");
    [retry.hidden, bar.hidden] = [true, false];
    try {
      const loaded = await load(showProgress);
      listening.abort();
      panel.remove();
      early.remove();
      return loaded;
    } catch (error) {
      await offerRetry(error);
    }
  }
}
