// Passing a link on: to the phone's share sheet, or else to the clipboard.

import { href } from "./address.js";
import { html } from "./dom.js";
import { notify } from "./notices.js";
import { say, setup } from "./service.js";

/** Copy what the field holds, and resolve to whether that worked. */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP and many in-app browsers have only the old way.
    return document.execCommand("copy");
  }
}

export function linkTo(address) {
  const { search, hash } = new URL(href(address), location);
  return new URL(search + hash, setup.published ?? location).href;
}

/** Says how far a link to `matchwork serve` reaches. */
export function caveat() {
  if (!setup.served || setup.published) return null;
  return html("span", {}, say(setup.owner ? "site.this_machine" : "site.this_network"));
}

/** Share a link to the puzzle with this ID, after `text`. The element says what came of it.
 * A daily puzzle comes with its `day`. */
export async function share({ id, text = null, place = "play", day = null }, element) {
  const url = linkTo({ place, id, play: day });
  const show = (content) => {
    notify(element, caveat() && "note", content);
    element.scrollIntoView({ block: "nearest" });
  };
  show(caveat);
  try {
    return await navigator.share({ url, ...(text && { text }) });
  } catch (error) {
    if (error.name === "AbortError") return; // the sheet was closed
  }
  const field = html("input", { readonly: "", value: text ? `${text} ${url}` : url });
  const message = (key) => () => {
    field.ariaLabel = say("page.link");
    return [html("span", {}, say(key)), field, caveat()];
  };
  show(message("site.copy_it"));
  if (await copy(field)) show(message("page.copied"));
}
