// Saving files. The browser inside a chat app cannot save a blob, so there a file is shown instead:
// a picture to press and hold, or text to copy.

import { button, html } from "./dom.js";
import { svgAddress, toBase64 } from "./encoding.js";
import { say } from "./service.js";
import { copy } from "./share.js";

const KEPT_MS = 60_000; // long enough for the browser to have taken it
const PAGE_PIXELS = 1654; // across A4 at 200 dots an inch

// Nothing tells a page that a download failed, so this goes by the browser's name: Android's web
// view, an iPhone's (which lacks "Safari"), and apps that hide those signs.
const IN_APP =
  /; wv\)|(iPhone|iPad)(?!.*Safari\/)|MicroMessenger|QQ\/|Weibo|FBA[NV]|Instagram|Line\//;

export const isInApp = () => IN_APP.test(navigator.userAgent);

export async function save(name, blob) {
  if (isInApp()) return offer([new File([blob], name, { type: blob.type || "text/plain" })]);
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Save the SVG text as a PNG. */
export const savePicture = async (name, svg) => save(name, await png(svg));

/** For an in-app browser, which has no print dialogue either: each SVG page as a picture. */
export async function offerPages(name, pages) {
  const files = [];
  for (const page of pages) {
    const picture = await png(page, PAGE_PIXELS);
    files.push(new File([picture], `${name}-${files.length + 1}.png`, picture));
  }
  await offer(files);
}

async function png(svg, pixels = null) {
  const image = html("img", { src: svgAddress(svg) });
  await image.decode();
  const width = pixels ?? image.naturalWidth;
  const height = Math.round((width * image.naturalHeight) / image.naturalWidth);
  const canvas = html("canvas", { width, height });
  const context = canvas.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

const dataAddress = async (file) => `data:${file.type};base64,${await toBase64(file)}`;

/** What to do with the files, which are of one type, and the files themselves. */
async function contents(files) {
  const [file] = files;
  if (file.type.startsWith("image/")) {
    const picture = async (one) => html("img", { src: await dataAddress(one), alt: one.name });
    return [html("p", {}, say("site.hold")), ...(await Promise.all(files.map(picture)))];
  }
  const link = html("a", { href: await dataAddress(file), download: file.name }, file.name);
  if (!file.type.startsWith("text/")) return [html("p", {}, say("site.open_elsewhere")), link];
  const text = html("textarea", { readonly: "", "aria-label": file.name }, await file.text());
  const copying = button(say("site.copy"), async () => {
    if (await copy(text)) copying.textContent = say("site.copied");
  });
  return [html("p", {}, say("site.copy_text")), text, copying, link];
}

async function offer(files) {
  const sharing = () => navigator.share({ files }).catch(() => {}); // the rest is still on offer
  const controls = html(
    "div",
    { class: "controls" },
    navigator.canShare?.({ files }) && button(say("page.share"), sharing),
    button(say("site.close"), () => dialog.close(), { autofocus: "" }),
  );
  const attributes = { id: "offer", "aria-label": files[0].name, close: () => dialog.remove() };
  const dialog = html("dialog", attributes, controls, ...(await contents(files)));
  document.body.append(dialog);
  dialog.showModal();
}
