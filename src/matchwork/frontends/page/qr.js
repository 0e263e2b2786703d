// A lesson's link, and its QR code as large as the screen allows.

import { button, html, svg } from "./dom.js";
import { reporting } from "./notices.js";
import { call, say } from "./service.js";
import { caveat, copy, linkTo } from "./share.js";

const QUIET_ZONE = 4; // the white border that the standard asks for, in squares

function picture(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: { length }, index }) => `M${index} ${y + 0.5}h${length}`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const frame = { viewBox, role: "img", "aria-label": say("teach.scan") };
  return svg("svg", frame, svg("path", { d: runs.join("") }));
}

/** `lesson` is the value of `?lesson=`. */
export function showCode(lesson, title) {
  const text = linkTo({ place: "course", lesson });
  const field = html("input", { readonly: "", value: text, "aria-label": say("page.link") });
  const copying = button(say("site.copy"), async () => {
    if (await copy(field)) copying.textContent = say("site.copied");
  });
  const closing = button(say("site.close"), () => dialog.close(), { autofocus: "" });
  const code = html("div", { class: "code" });
  const words = html(
    "div",
    { class: "words" },
    html("h2", {}, title),
    html("p", {}, say("teach.scan")),
    caveat() && html("p", { class: "status small", "data-tone": "note" }, caveat()),
    field,
    html("div", { class: "controls" }, copying, closing),
  );
  const attributes = { id: "qr", "aria-label": title, close: () => dialog.remove() };
  const dialog = html("dialog", attributes, code, words);
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTo(0, 0); // on a phone, the focus on Close may have scrolled the code away
  addEventListener("popstate", () => dialog.close(), { once: true });
  return reporting(code, async () => code.append(picture(await call("qr_code", { text }))));
}
