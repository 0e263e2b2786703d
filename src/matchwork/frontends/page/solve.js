// The Solve view: the typed equation in matches, and the verdict on it.

import * as ask from "./ask.js";
import { Board } from "./board.js";
import { button, byId, html, onFile, onSubmit, tell } from "./dom.js";
import { linkTo, taskQuery } from "./link.js";
import * as play from "./play.js";
import * as score from "./score.js";
import { attempt, call, download, say } from "./server.js";

const TONES = { answers: "good", true: "note", none: "bad", cut: "note" };

const board = new Board(byId("preview"), { unit: 62, smallestUnit: 17, height: 0.22 });
const input = ask.form.elements.puzzle;
// Counts changes of the question, so that a late reply to an earlier one is dropped.
let question = 0;
let verdict = null;
let answerShown = null;

function show(scene, how = "") {
  if (scene) board.showScene(scene);
  else board.clear();
  byId("invitation").hidden = Boolean(scene);
  byId("how").textContent = how;
}

function announce(state, tone, ...content) {
  byId("verdict").dataset.state = state;
  tell(byId("verdict"), tone, ...content);
}

function forget() {
  verdict = answerShown = null;
  announce("", null);
  byId("uses").hidden = true;
  byId("used").textContent = byId("how").textContent = "";
  return ++question;
}

function showProblem(message, { input: typed = "", position = null } = {}) {
  const symbols = [...typed];
  const part = (start, end) => symbols.slice(Math.max(0, start), end).join("");
  const place =
    position !== null &&
    html(
      "code",
      {},
      part(position - 20, position),
      html("mark", {}, symbols[position]),
      part(position + 1, position + 20),
    );
  announce(
    "unreadable",
    message && "note",
    message && html("strong", {}, say("page.unreadable")),
    message && html("p", {}, message),
    place,
  );
}

function showAnswer(rank) {
  const answer = verdict.answers[rank];
  answerShown = rank;
  byId("save-answer").hidden = false;
  if (answer.scene) show(answer.scene, answer.moves);
  else byId("how").textContent = answer.moves;
  byId("verdict")
    .querySelectorAll(".answers button")
    .forEach((one, at) => one.setAttribute("aria-pressed", at === rank));
}

function showVerdict(fewest) {
  const { state, answers, alternatives } = verdict;
  const line = (text) => text && html("p", { class: "small" }, text);
  const tryOut = ({ text, task }) => button(text, () => open(task), { class: "alternative" });
  announce(
    state,
    TONES[state],
    html("strong", {}, verdict.alreadyTrue ?? verdict.verdict),
    verdict.alreadyTrue && html("p", {}, verdict.verdict),
    answers.length &&
      html(
        "div",
        { class: "answers" },
        ...answers.map(({ pretty }, rank) => button(pretty, () => showAnswer(rank))),
      ),
    line(verdict.unlisted),
    line(
      [fewest && answers.length && verdict.sticks, verdict.difficulty, verdict.reasons]
        .filter(Boolean)
        .join(" · "),
    ),
    ...alternatives.map(tryOut),
    line(verdict.remark),
  );
  byId("uses").hidden = false;
  byId("save-answer").hidden = true;
  byId("play-this").disabled = !verdict.playable || !answers.length;
  if (answers.length && !verdict.alreadyTrue) showAnswer(0);
}

/** Draw what is typed; with `solving`, go on to the verdict. */
function update(solving) {
  const [mine, task, width] = [forget(), ask.read(), board.width];
  const current = () => mine === question;
  const work = async () => {
    const preview = await call("page/preview", {
      query: { puzzle: task.puzzle, shape: task.shapes, width },
    });
    if (!current()) return;
    show(preview.scene);
    byId("preview").setAttribute("aria-label", preview.equation || say("page.preview"));
    if (!solving) return;
    if (preview.problem) return showProblem(preview.problem.error, preview.problem);
    announce("searching", null, say("page.searching"));
    const found = await call("page/verdict", { query: { ...taskQuery(task), width } });
    if (!current()) return;
    verdict = found;
    history.replaceState(null, "", linkTo(task, "solve"));
    showVerdict(task.n === null);
  };
  return attempt(work, (message, fields) => current() && showProblem(message, fields));
}

function readPicture(file) {
  const mine = forget();
  byId("reading").textContent = say("page.reading");
  const work = async () => {
    const { equation, shapes, message } = await call("api/read", { body: file });
    if (mine !== question) return;
    ask.write({ ...ask.read(), puzzle: equation ?? "", shapes });
    byId("reading").textContent = equation ? `${message} ${say("page.correct_it")}` : message;
    await update(equation !== null);
  };
  return attempt(work, (message) => (byId("reading").textContent = message));
}

function takePicture(event, transfer) {
  const [file] = transfer.files;
  if (!file) return;
  event.preventDefault();
  location.hash = "solve";
  // After the view has opened, which would otherwise count as a newer question.
  if (byId("solve-view").hidden)
    addEventListener("hashchange", () => setTimeout(readPicture, 0, file), { once: true });
  else readPicture(file);
}

async function copyLink() {
  const link = linkTo(verdict.task, "solve");
  const field = html("input", { readonly: "", value: link, "aria-label": say("page.copy_link") });
  // Only a secure page has a clipboard, and a guest's is not one: so the link is shown too.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  tell(byId("used"), null, copied && say("page.copied"), field);
  field.select();
}

const uses = {
  "play-this": () => {
    score.spoiled(verdict.task);
    play.choose(verdict.task);
    location.hash = "play";
  },
  keep: async () =>
    (byId("used").textContent = (await call("api/bank", { body: verdict.task })).summary),
  "save-picture": () => download("api/picture", taskQuery(verdict.task)),
  "save-answer": () =>
    download("api/picture", { ...taskQuery(verdict.task), answer: answerShown + 1 }),
  "copy-link": copyLink,
};
for (const [id, use] of Object.entries(uses)) {
  byId(id).addEventListener("click", () =>
    attempt(use, (message) => (byId("used").textContent = message)),
  );
}

onSubmit(ask.form, () => {
  if (matchMedia("(pointer: coarse)").matches) input.blur(); // the keyboard would hide the verdict
  update(true);
});
input.addEventListener("input", () => {
  byId("reading").textContent = "";
  update(false);
});
ask.form.elements.max_number.addEventListener("input", () => update(false));
ask.form.addEventListener("change", ({ target }) => {
  if (!target.name || target === input) return;
  ask.adjust();
  update(input.value.trim() !== "");
});
onFile(byId("pick"), byId("picture"), readPicture);
addEventListener(
  "paste",
  (event) =>
    event.clipboardData.types.includes("text/plain") || takePicture(event, event.clipboardData),
);
addEventListener(
  "dragover",
  (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => takePicture(event, event.dataTransfer));

export function open(task = ask.read()) {
  ask.write(task);
  byId("reading").textContent = "";
  return update(task.puzzle.trim() !== "");
}

/** Show why a link cannot be followed, with its equation ready to be corrected. */
export function refuse(typed, message, fields) {
  input.value = typed;
  showProblem(message, fields);
}

export const resize = () => update(verdict !== null);
