// Passing a link on.

import { href } from "./address.js";
import { html } from "./dom.js";
import { notify } from "./notices.js";
import { say } from "./service.js";

/** Share a link to the puzzle with this ID, and say in the element what came of it. */
export async function share({ id, place = "play" }, element) {
  const link = new URL(href({ place, id }), location).href;
  // Only a secure page has a clipboard, and a guest's is not one: so the link is shown too.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  notify(element, null, () => [
    copied && say("page.copied"),
    html("input", { readonly: "", value: link, "aria-label": say("page.link") }),
  ]);
  element.lastChild.select();
}
