// Files as the service takes and gives them.

import { Problem, say } from "./service.js";

export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export const fromBase64 = (text, type) =>
  new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], { type });

export const toBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Problem({ error: say("page.cannot_open", file) }));
    reader.readAsDataURL(file);
  });
