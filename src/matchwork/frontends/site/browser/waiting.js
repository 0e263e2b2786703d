// What the site adds to the screen: the wait for Python, its own notices, and the licences' link.

import { button, byId, html } from "./dom.js";
import { siteUrl } from "./parts.js";

const message = html("span", { role: "status" });
const bar = html("progress", { value: 0, "data-label": "site.progress" });
const retry = button("", () => {}, { "data-text": "site.retry", hidden: "" });
const panel = html("div", { id: "starting", class: "small" }, message, retry, bar);
const notice = html("p", { id: "notice", class: "soft small", role: "status" });
const licences = html("a", { href: siteUrl("licences.txt"), "data-text": "site.licences" });

let words = null;

// The page translates whatever has `data-text`, now and at each change of language.
function write(element, key) {
  element.dataset.text = key;
  element.textContent = words?.[key][0] ?? "";
}

export function setWords(catalogue) {
  words = catalogue;
  [byId("goal").dataset.waiting] = words["site.puzzle_loading"];
}

export const notify = (key) => write(notice, key);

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
  document.body.append(panel);
  document.querySelector("main").append(html("footer", { class: "soft small" }, notice, licences));
  if (!self.DecompressionStream) sayTooOld();
  for (;;) {
    write(message, "site.starting");
    [retry.hidden, bar.hidden] = [true, false];
    try {
      const loaded = await load(showProgress);
      panel.remove();
      return loaded;
    } catch (error) {
      await offerRetry(error);
    }
  }
}
