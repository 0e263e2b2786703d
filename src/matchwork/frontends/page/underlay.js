// The picture that a figure was read from, which lies under the editor's matches.

import { svg } from "./dom.js";
import { readForm, writeForm } from "./storage.js";

const LONGEST_SIDE = 1200; // in pixels: small enough to store, so that it outlasts a reload

let image = imageOf(readForm("underlay"));

/** It is one unit wide. */
function imageOf({ href, height }) {
  return href && svg("image", { href, width: 1, height, preserveAspectRatio: "none" });
}

/** What `keep` takes. It is empty if only the service can open the file, as with HEIC. */
export async function copyOf(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return {};
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = "#ccc"; // both dark and light matches show on it, if the file has no ground
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  return { href: canvas.toDataURL("image/jpeg", 0.8), height: bitmap.height / bitmap.width };
}

export function keep(copy) {
  image = imageOf(copy);
  writeForm("underlay", copy);
}

/** The picture, placed by the `matrix` and cut off at the edges of the view. */
export function element({ width, height }, matrix) {
  const placed = svg("g", { transform: `matrix(${matrix})` }, image);
  return svg("svg", { class: "underlay", width, height }, placed);
}
