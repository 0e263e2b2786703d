// Messages that outlast a change of language.

import { tell } from "./dom.js";
import { attempt, language } from "./service.js";

const painters = new Map();

/** Of the service's texts in every language, the one for now. */
export const inLanguage = (texts) => texts[language()];

/** `content` gives a node, a text or a list of them. With none, the message is taken away. */
export function notify(element, tone = null, content = () => []) {
  painters.set(element, () => tell(element, tone, ...[content()].flat()));
  painters.get(element)();
}

export const problemText = ({ texts, error }) => (texts ? inLanguage(texts) : error);

/** Run `work`, and show in the element what the service objects to. */
export const reporting = (element, work) =>
  attempt(work, (message, fields) => notify(element, message && "bad", () => problemText(fields)));

export function translateNotices() {
  for (const paint of painters.values()) paint();
}
