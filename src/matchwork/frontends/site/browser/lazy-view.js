// The build puts this in the place of the views that the first screen does not need. Each loads
// when it is opened, or else once Python no longer needs the network.

import { runtime } from "./carrier.js";
import { byId } from "./dom.js";
import { say } from "./service.js";

export function lazyView(name) {
  const section = byId(`${name}-view`);
  let view = null;
  let opening = null;
  section.style.visibility = "hidden"; // its buttons would do nothing yet

  async function load() {
    view = await import(`./${name}.js`).catch(() => null);
    if (view) section.style.visibility = "";
  }

  runtime.then(load);
  return {
    places: [name],
    get keepsPlace() {
      return view?.keepsPlace;
    },
    home: () => view?.home() ?? { place: name, id: null },
    resize: () => view?.resize?.(),
    translate: () => view?.translate?.(),
    async open(here) {
      opening = here;
      if (!view) await load();
      if (!view) byId("trouble").textContent = say("site.view_missing");
      else if (opening === here && !section.hidden) view.open(here);
    },
  };
}
