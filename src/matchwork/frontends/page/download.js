// Saving files.

import { html } from "./dom.js";
import { svgAddress } from "./encoding.js";

const KEPT_MS = 60_000; // long enough for the browser to have taken it

export async function save(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Save the SVG text as a PNG. */
export async function savePicture(name, svg) {
  const image = html("img", { src: svgAddress(svg) });
  await image.decode();
  const canvas = html("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0);
  await save(name, await new Promise((resolve) => canvas.toBlob(resolve, "image/png")));
}
