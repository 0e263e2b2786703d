// Pages for the browser's own print dialogue, where the host cannot make a PDF.
//
// They are prepared along with the preview. So a tap can print at once, and the browser's own Print
// command finds the sheets that the preview shows.

import { byId, html } from "./dom.js";
import { isInApp, offerPages } from "./download.js";
import { svgAddress } from "./encoding.js";

const documents = new Map(); // "sheets", and "key" if that is kept apart
const usualTitle = document.title;

let laidOut = null;

/** Make this the document that the browser prints. */
function layOut(wanted) {
  laidOut = wanted;
  byId("paper").replaceChildren(...(documents.get(wanted)?.images ?? []));
}

export function clear() {
  documents.clear();
  layOut("sheets");
}

/** Each page is an SVG text, and `size` is its width and height in points. */
export async function prepare(wanted, { name, pages, size: [width, height] }, signal) {
  const images = pages.map((page) => html("img", { src: svgAddress(page), alt: "" }));
  await Promise.all(images.map((image) => image.decode()));
  signal.throwIfAborted();
  documents.set(wanted, { name, pages, images });
  const { sheet } = document.querySelector("link[href$='paper.css']");
  const last = sheet.cssRules.length - 1; // the rule for @page
  sheet.deleteRule(last);
  sheet.insertRule(`@page { margin: 0; size: ${width}pt ${height}pt }`, last);
  layOut("sheets");
}

export const isReady = (wanted) => documents.has(wanted);

export function printPages(wanted) {
  const { name, pages } = documents.get(wanted);
  if (isInApp()) return offerPages(name, pages);
  layOut(wanted);
  document.title = name; // a browser names its PDF by the title
  print();
}

addEventListener("afterprint", () => (document.title = usualTitle));

// A phone lays the pages out even after "afterprint", so the key stays until the person is back.
for (const activity of ["pointerdown", "pointermove", "keydown"])
  addEventListener(activity, () => laidOut === "key" && layOut("sheets"));
