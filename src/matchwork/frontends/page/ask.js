// The form of the Solve view: a task in, a task out.

import { stickElement } from "./board.js";
import { byId, chosenSigns, html, offer, offerSigns, svg } from "./dom.js";
import { actionOptions, countOptions, say, setup } from "./server.js";

export const form = byId("ask");
const fields = form.elements;

offerSigns(form, "+-*/");

function shapeChoice({ name, digit, scenes }, chosen) {
  const choices = scenes.map(({ width, height, sticks }, unusual) => {
    const label = unusual ? say(`solve.shape_${name}`) : say("solve.shape_usual", { digit });
    const radio = html("input", {
      type: "radio",
      name,
      value: unusual ? name : "",
      "aria-label": label,
    });
    radio.checked = chosen.includes(name) === Boolean(unusual);
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
      ...sticks.map((one) => stickElement(one)),
    );
    return html("label", {}, radio, picture);
  });
  return html("fieldset", {}, html("legend", {}, say("page.which_shape", { digit })), ...choices);
}

export function read() {
  const data = new FormData(form);
  return {
    puzzle: data.get("puzzle"),
    action: data.get("action") ?? "move",
    n: data.get("n") === "fewest" ? null : Number(data.get("n") ?? 1),
    rules: data.get("rules") ?? "standard",
    shapes: setup.digitShapes.map(({ name }) => data.get(name)).filter(Boolean),
    leading_zeros: data.has("leading_zeros"),
    ops: chosenSigns(form),
    max_number: data.get("max_number") ? Number(data.get("max_number")) : null,
  };
}

/** Keep the parts that depend on other parts in step. */
export function adjust(n = fields.n.value) {
  const counts = countOptions(Array.from({ length: setup.mostSticks }, (_, index) => index + 1));
  if (fields.action.value === "move") counts.splice(3, 0, ["fewest", say("page.fewest")]);
  offer(fields.n, counts, n);
  byId("rules-meaning").textContent = say(`solve.rules_${fields.rules.value}`);
}

export function write(task) {
  fields.puzzle.value = task.puzzle;
  offer(fields.action, actionOptions(), task.action);
  offer(
    fields.rules,
    setup.ruleSets.map((name) => [name, say(`page.rules_${name}`)]),
    task.rules,
  );
  adjust(task.n ?? "fewest");
  byId("shapes").replaceChildren(
    ...setup.digitShapes.map((shape) => shapeChoice(shape, task.shapes)),
  );
  for (const box of fields.ops) box.checked = task.ops.includes(box.value);
  fields.max_number.value = task.max_number ?? "";
  fields.leading_zeros.checked = task.leading_zeros;
}
