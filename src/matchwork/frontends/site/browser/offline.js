// The page's side of the service worker.

import { partUrl, siteUrl } from "./parts.js";
import { notify } from "./waiting.js";

/** Call it once the runtime is in its cache, or the service worker would fetch that again. */
export async function keepOffline() {
  if (!("serviceWorker" in navigator)) return; // plain HTTP, and some in-app browsers
  try {
    const workers = navigator.serviceWorker;
    const announce = () => workers.controller?.postMessage(partUrl("matchwork", ""));
    workers.onmessage = ({ data }) => notify(data);
    workers.oncontrollerchange = announce;
    announce();
    const registration = await workers.register(siteUrl("service-worker.js"));
    // Without the network this fails, and there is nothing to be done about that.
    await registration.update().catch(() => {});
  } catch {
    if (navigator.onLine) notify("site.not_offline");
  }
}
