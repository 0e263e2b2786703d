// The Bank view: adding, importing and exporting, and a filtered list that is graded as it is shown.

import { EntryList } from "./bank-list.js";
import { byId, html, onFile, onPress, onSubmit, whileBusy } from "./dom.js";
import { save } from "./download.js";
import { toBase64 } from "./encoding.js";
import { Fields } from "./fields.js";
import { inLanguage, notify, problemText, reporting } from "./notices.js";
import { attempt, call, say } from "./service.js";
import { readForm, writeForm } from "./storage.js";

const PAGE = 30;

export const places = ["bank"];
export const keepsPlace = true;
export const home = () => ({ place: "bank", id: null });

const [adding, status, total] = ["bank-add", "bank-status", "bank-total"].map(byId);
const fields = new Fields(byId("bank-filter"), filter);
const list = new EntryList(byId("entries"), () => load());

let values = readForm("bank");
let wanted = PAGE; // how many rows are to show
let loads = 0;
let grading = false;

const isShown = () => !byId("bank-view").hidden;

function filter(changes) {
  values = { ...values, ...changes };
  wanted = PAGE;
  load();
}

/** Fetch the rows that show again, or with `before` the next page of them. */
function load(before = null) {
  const mine = ++loads;
  byId("entries").ariaBusy = "true";
  return reporting(total, async () => {
    const reply = await call("entries", { values, before, limit: before ? PAGE : wanted });
    if (mine !== loads) return;
    writeForm("bank", values);
    show(reply, before !== null);
    if (reply.ungraded) gradeSome(reply.ungraded);
  }).then(() => mine === loads && (byId("entries").ariaBusy = "false"));
}

function show(reply, appended) {
  fields.show(reply.fields, reply.values);
  list.show(reply.rows, JSON.stringify(reply.values), appended);
  byId("more-entries").hidden = !reply.more;
  if (!byId("format").length)
    byId("format").append(...reply.formats.map((value) => html("option", { value }, `.${value}`)));
  const { total: n, ungraded, filtered } = reply;
  const count = n || ungraded ? "page.total" : filtered ? "page.none_match" : "page.no_entries";
  notify(total, null, () => [
    html("span", {}, say(count, { n })),
    ungraded && html("span", { class: "working" }, say("page.grading", { n: ungraded })),
  ]);
}

/** Each load that finds more to grade starts another turn, as long as the view shows. */
async function gradeSome(waiting) {
  if (grading || !isShown()) return;
  grading = true;
  const since = loads;
  await reporting(total, async () => {
    const { ungraded } = await call("grade", { values }).finally(() => (grading = false));
    // A bank that cannot be written keeps no grades, and would be graded for ever.
    if (ungraded !== waiting || loads !== since) await load();
    else notify(total, "note", () => say("page.grades_not_kept", { n: ungraded }));
  });
}

function add(goal = null) {
  const input = adding.elements.puzzle;
  const work = async () => {
    const text = input.value;
    const { texts } = await call("add", { text, goal });
    notify(status, "good", () => inLanguage(texts));
    if (input.value === text) adding.reset();
    await load();
  };
  const offer = (one) => onPress(html("button", {}, say(`goal.${one}`)), () => add(one));
  const refuse = (message, { goals = [], ...problem }) =>
    notify(status, message && (goals.length ? "note" : "bad"), () => [
      problemText(problem),
      goals.length && html("div", { class: "controls" }, ...goals.map(offer)),
    ]);
  return input.value.trim() ? attempt(work, refuse) : input.focus();
}

async function importFile(file) {
  notify(status, null, () => say("page.importing", file));
  const { added, texts, remarks, remarksInAll } = await call("import_list", {
    name: file.name,
    content: await toBase64(file),
  });
  notify(status, added ? "good" : "note", () => {
    const lines = inLanguage(remarks).map((text) => html("li", {}, text));
    const cut = lines.length < remarksInAll;
    return [
      html("p", {}, inLanguage(texts)),
      cut && html("p", {}, say("page.first_remarks", { n: lines.length, all: remarksInAll })),
      lines.length && html("ul", { class: "remarks small", tabindex: 0 }, ...lines),
    ];
  });
  await load();
}

async function exportFile() {
  notify(status, null, () => say("page.exporting"));
  const { name, text, puzzles, lossy } = await call("export_list", {
    values,
    format: byId("format").value,
  });
  if (!puzzles) return notify(status, "note", () => say("page.nothing_to_export"));
  await save(name, new Blob([text]));
  notify(status, "good", () => [
    html("p", {}, say("page.exported", { n: puzzles, name })),
    lossy && html("p", { class: "small" }, say("page.lossy")),
  ]);
}

onSubmit(adding, () => {}); // Enter presses the button
onPress(byId("add"), () => add());
onSubmit(byId("bank-filter"), () => document.activeElement.blur());
onFile(byId("import"), byId("import-file"), (file) =>
  whileBusy(byId("import"), () => reporting(status, () => importFile(file))),
);
onPress(byId("export"), () => reporting(status, exportFile));
onPress(byId("more-entries"), () => {
  wanted += PAGE;
  // While a load is under way, the last row may be of another filter.
  return load(byId("entries").ariaBusy === "true" ? null : list.lastRank);
});

export const open = () => load();
export const translate = open;
