// Who is playing, and what is for adults: opening all lessons, and progress as a file.

import { button, byId, html, onFile, onSubmit, svg, tell } from "./dom.js";
import { save } from "./download.js";
import { toBase64 } from "./encoding.js";
import { attempt, call, say } from "./service.js";
import * as storage from "./storage.js";

// Each picture is laid in matches: runs of corners, with a match from each to the next.
const PICTURES = {
  house: ["5,11 12,3 19,11 5,11 5,20 19,20 19,11"],
  fish: ["16,12 9,6 2,12 9,18 16,12 22,7 22,17 16,12"],
  boat: ["12,16 12,3 20,12 12,12", "3,16 7,21 17,21 21,16 3,16"],
  tree: ["12,2 6,10 18,10 12,2", "10,10 4,17 20,17 14,10", "12,17 12,23"],
  cat: ["4,4 9,9 15,9 20,4 20,15 12,21 4,15 4,4", "9,13 9,14", "15,13 15,14"],
  rocket: ["12,2 8,8 8,17 16,17 16,8 12,2", "8,13 4,21", "16,13 20,21", "12,17 12,22"],
};

function portrait(picture) {
  const runs = PICTURES[picture].map((run) => run.split(" "));
  const heads = runs.flatMap((run) => run.slice(1)).map((corner) => `M${corner}h0`);
  return svg(
    "svg",
    { class: `portrait ${picture}`, viewBox: "-4 -4 32 32", "aria-hidden": true },
    svg("path", { d: PICTURES[picture].map((run) => `M${run}`).join("") }),
    svg("path", { class: "heads", d: heads.join("") }),
  );
}

function playerRow({ picture, label, stars }, press, attributes = {}) {
  const row = button(portrait(picture), press, { class: "player", ...attributes });
  const tally = html("span", { role: "img", "aria-label": say("play.stars", { n: stars }) });
  tally.append(html("i", { class: "star" }), ` ${stars}`);
  row.append(html("b", {}, label), tally);
  return row;
}

/** Shows who is playing, and opens the dialogue. */
export const playerButton = (player, game) =>
  playerRow(player, () => byId("players") || new PlayersDialog(game).open(), { id: "who" });

class PlayersDialog {
  #game;
  #status = html("p", { class: "status small", role: "status" });
  #dialog = html("dialog", { id: "players", "aria-label": say("players.title") });

  constructor(game) {
    this.#game = game;
    this.#dialog.addEventListener("close", () => {
      this.#dialog.remove();
      byId("who")?.focus();
    });
  }

  open() {
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    this.#ask("look", {}, (reply) => this.#showList(reply));
  }

  /** In turn with the game's own actions, as both write what is stored. */
  #ask(action, details, then) {
    const work = async () => {
      const [asked, stored] = [await details, storage.read()];
      const reply = await call("players", { stored, action, ...asked });
      storage.update(stored, reply.stored);
      tell(this.#status, reply.message && "good", reply.message);
      await then(reply);
      if (action !== "look") await this.#game.act("look");
    };
    return this.#game.inTurn(() => attempt(work, (text) => tell(this.#status, "bad", text)));
  }

  #show(...parts) {
    this.#dialog.replaceChildren(...parts.filter(Boolean), this.#status);
    this.#dialog.querySelector("button, :checked").focus();
  }

  #showList(reply) {
    const close = () => this.#dialog.close();
    const row = ({ name, picture, ...rest }, at) => {
      const switchTo = () => this.#ask("switch", { name, picture }, close);
      return playerRow({ picture, ...rest }, switchTo, { "aria-pressed": at === 0 });
    };
    this.#show(
      html("h2", {}, say("players.title")),
      ...reply.players.map(row),
      html(
        "div",
        { class: "controls" },
        button(say("players.add"), () => this.#showForm(reply, null)),
        button(say("players.edit"), () => this.#showForm(reply, reply.players[0])),
      ),
      this.#forAdults(),
      button(say("players.done"), close, { class: "primary" }),
    );
  }

  #forAdults() {
    const game = this.#game;
    const change = () => game.inTurn(() => game.act("open_all", { value: box.checked }));
    const box = html("input", { type: "checkbox", change });
    box.checked = storage.read().all_open;
    const keep = ({ file }) => save("matchwork-progress.json", new Blob([file]));
    const loading = html("button", { type: "button" }, say("players.load"));
    const picker = html("input", { type: "file", hidden: "" });
    onFile(loading, picker, (file) =>
      this.#ask(
        "load",
        toBase64(file).then((text) => ({ file: text })),
        (reply) => this.#showList(reply),
      ),
    );
    return html(
      "fieldset",
      { class: "fields" },
      html("legend", {}, say("players.adults")),
      html("label", { class: "tick wide" }, box, say("players.open_all")),
      button(say("players.save"), () => this.#ask("save", {}, keep)),
      loading,
      picker,
      html("p", { class: "soft small wide" }, say("players.private")),
    );
  }

  /** For this player, or with null for a new one. */
  #showForm(reply, player) {
    const { pictures, players, longestName } = reply;
    const unused = pictures.find((one) => players.every(({ picture }) => picture !== one));
    const choice = (value) => {
      const label = say(`players.${value}`);
      const radio = html("input", { type: "radio", name: "picture", value, "aria-label": label });
      radio.checked = value === (player?.picture ?? unused ?? pictures[0]);
      return html("label", {}, radio, portrait(value));
    };
    const name = html("input", { name: "name", maxlength: longestName, autocomplete: "off" });
    name.value = player?.name ?? "";
    const list = (newer) => this.#showList(newer);
    const form = html(
      "form",
      { class: "fields" },
      html(
        "fieldset",
        { class: "portraits wide", "aria-label": say("players.picture") },
        ...pictures.map(choice),
      ),
      html("label", { class: "wide" }, html("span", {}, say("players.name")), name),
      button(say("players.cancel"), () => this.#ask("look", {}, list)),
      html("button", { class: "primary" }, say("players.done")),
    );
    const typed = () => Object.fromEntries(new FormData(form));
    onSubmit(form, () =>
      player
        ? this.#ask("rename", typed(), list)
        : this.#ask("add", typed(), () => this.#dialog.close()),
    );
    const title = html("h2", {}, say(player ? "players.edit" : "players.add"));
    this.#show(title, form, player && this.#removal(player, list));
  }

  /** It takes two presses, on two buttons, so that no double tap removes anybody. */
  #removal({ name, picture, label }, then) {
    const remove = () => this.#ask("remove", { name, picture }, then);
    const really = button(say("players.really_remove", { name: label }), remove);
    return html(
      "details",
      {},
      html("summary", { class: "soft small" }, say("players.remove")),
      really,
    );
  }
}
