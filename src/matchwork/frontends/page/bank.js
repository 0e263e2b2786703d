// The Bank view.

import { button, byId, html, offer, onFile, onSubmit, tell } from "./dom.js";
import * as play from "./play.js";
import { attempt, call, countOptions, download, levelOptions, say, setup } from "./server.js";

const PAGE = 30;
const SKIPPED_SHOWN = 50;

const [adding, filter, list] = ["bank-add", "bank-filter", "entries"].map(byId);
let listing = 0;

const report = (tone, ...content) => tell(byId("bank-status"), tone, ...content);
const guarded = (work) => attempt(work, (message) => report(message && "bad", message));

async function add(task) {
  report("good", (await call("api/bank", { body: task })).summary);
  await load();
}

// The row stays, with its own Undo: nothing slides under the pointer, and nothing is lost.
async function remove(entry, item) {
  await call(`api/bank/${entry.id}`, { method: "DELETE" });
  const undo = ({ detail }) => detail > 1 || guarded(() => add(entry));
  item.style.minHeight = `${item.offsetHeight}px`;
  item.classList.add("removed");
  item.replaceChildren(
    html(
      "span",
      { class: "soft", role: "status" },
      say("page.removed", { equation: entry.puzzle }),
    ),
    button(say("play.undo"), undo),
  );
  item.lastChild.focus();
}

function row(entry) {
  const named = (key) => ({ "aria-label": `${say(key)} ${entry.puzzle}` });
  const start = () => {
    play.choose(entry);
    location.hash = "play";
  };
  return html(
    "li",
    {},
    html(
      "div",
      {},
      html("b", {}, entry.puzzle),
      html("span", { class: "soft small" }, entry.summary),
    ),
    entry.solvable &&
      entry.puzzle.length <= setup.mostSymbols &&
      button(say("page.play"), start, named("page.play")),
    button(
      say("page.remove"),
      ({ detail, target }) => detail > 1 || guarded(() => remove(entry, target.closest("li"))),
      {
        class: "quiet owner",
        ...named("page.remove"),
      },
    ),
  );
}

async function load(offset = 0) {
  const mine = ++listing;
  const chosen = [...new FormData(filter)].filter(([, value]) => value);
  const entries = await call("api/bank", {
    query: { ...Object.fromEntries(chosen), offset, limit: PAGE },
  });
  if (mine !== listing) return;
  if (!offset)
    list.replaceChildren(...(entries.length ? [] : [html("li", {}, say("page.no_entries"))]));
  list.append(...entries.map(row));
  byId("more-entries").hidden = entries.length < PAGE;
}

async function importFile(file) {
  const { message, skipped, added } = await call("api/bank/import", {
    body: file,
    query: { name: file.name },
  });
  const causes = skipped
    .slice(0, SKIPPED_SHOWN)
    .map((cause) => html("p", { class: "small" }, cause));
  report(added ? "good" : "note", message, ...causes);
  await load();
}

onSubmit(adding, () =>
  guarded(async () => {
    await add({ puzzle: adding.elements.puzzle.value });
    adding.reset();
  }),
);
onFile(byId("import"), byId("import-file"), (file) => guarded(() => importFile(file)));
byId("export").addEventListener("click", () => guarded(() => download("api/bank/export")));
byId("more-entries").addEventListener("click", () =>
  guarded(() => load(list.querySelectorAll("li:not(.removed)").length)),
);
filter.addEventListener("change", () => guarded(load));

export function open() {
  offer(filter.elements.moves, [["", say("page.any")], ...countOptions(Object.keys(setup.levels))]);
  offer(filter.elements.level, levelOptions([...new Set(Object.values(setup.levels).flat())]));
  report(null);
  return guarded(load);
}
