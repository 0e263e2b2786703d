// Pages for the browser's own print dialogue, where the host cannot make a PDF.

import { byId, html } from "./dom.js";
import { isInApp, offerPages } from "./download.js";
import { svgAddress } from "./encoding.js";

/** Each page is an SVG text, `width` by `height` points. A browser names its PDF by the title. */
export async function printPages(title, pages, [width, height]) {
  if (isInApp()) return offerPages(title, pages);
  const images = pages.map((page) => html("img", { src: svgAddress(page), alt: "" }));
  await Promise.all(images.map((image) => image.decode()));
  byId("paper").replaceChildren(...images);
  const { sheet } = document.querySelector("link[href$='paper.css']");
  sheet.insertRule(`@page { size: ${width}pt ${height}pt }`, sheet.cssRules.length);
  const usualTitle = document.title;
  addEventListener("afterprint", () => (document.title = usualTitle), { once: true });
  document.title = title;
  print();
}
