// The Print view.

import { byId, chosenSigns, offer, offerSigns, onSubmit, tell } from "./dom.js";
import { attempt, countOptions, download, say, setup } from "./server.js";

const form = byId("sheet");
const report = (tone, text) => tell(byId("sheet-status"), tone, text);

function offerLevels() {
  const levels = setup.levels[form.elements.moves.value];
  const ranges = levels.slice(1).map((level) => `${levels[0]}-${level}`);
  offer(
    form.elements.level,
    [...ranges, ...levels].map((level) => [level, level]),
  );
}

async function make() {
  report(null, say("page.making"));
  const filled = [...new FormData(form)].filter(([, value]) => value);
  await download("api/worksheet", { ...Object.fromEntries(filled), ops: chosenSigns(form) });
  report("good", say("page.made"));
}

offerSigns(form, "+-");
form.elements.moves.addEventListener("change", offerLevels);
onSubmit(form, () => attempt(make, (message) => report(message && "bad", message)));

export function open() {
  offer(form.elements.moves, countOptions(Object.keys(setup.levels)));
  offerLevels();
  form.elements.title.placeholder = say("sheet.title");
  report(null);
}
