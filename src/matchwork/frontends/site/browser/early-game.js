// The board of a first visit, until Python runs. Sticks can be lifted and put down, and nothing is
// judged: the gestures are kept, and made again in the real game.

import { sameSpot } from "./reach.js";
import { say } from "./service.js";
import { isNear, sketch } from "./sketch.js";

const NOT_KNOWN_YET = { title: "", limits: "", level: "", answers: "", moves_left: "" };

/** `facts` has the `seat`, and the `link` of its puzzle if known. `lesson` is that one's opening. */
export function earlyGameAt(facts, lesson, { linkReplies, sketches }, room) {
  if (lesson) return new EarlyGame({ ...facts, dealt: lesson.dealt }, lesson.board, lesson.replies);
  const board = facts.link && sketch(facts.link, sketches, room);
  return board ? new EarlyGame(facts, board, linkReplies) : null;
}

class EarlyGame {
  #board; // null for a worked example
  #replies;
  #lying; // where each stick is, by its number
  #held = null;
  #moves = [];

  constructor(facts, board, replies) {
    Object.assign(this, facts);
    [this.#board, this.#replies, this.#lying] = [board, replies, [...(board?.sticks ?? [])]];
  }

  takes(name) {
    return ["look", "hold", "drop"].includes(name);
  }

  /** A reply like the service's. */
  after(name, { stick, spot }, lang) {
    if (name === "hold") this.#held = stick;
    if (name === "drop") {
      const target = this.#free().find((place) => sameSpot(place.spot, spot));
      this.#moves.push([this.#lying[this.#held], target]);
      [this.#lying[this.#held], this.#held] = [target, null];
    }
    const reply = this.#replies[lang];
    const game = this.#board ? this.#game(reply.game, lang) : reply.game;
    return { ...reply, seat: this.seat, game };
  }

  /** Make the gestures again. `game` is the real one; `send(name, details)` gives it after each. */
  async repeat(game, send) {
    const [first] = this.#board?.sticks ?? [];
    const lying = ({ spot }) => game.view.sticks.find((one) => sameSpot(one.spot, spot));
    const anchor = (first && lying(first)) ?? first;
    // A sketched place has no name, so it is found by where it lies.
    const named = (place) => {
      if (place.spot.kind !== "sketched") return place;
      const there = { x: place.x + anchor.x - first.x, y: place.y + anchor.y - first.y };
      return [...game.view.free, ...game.view.sticks].find((one) => isNear(one, there)) ?? place;
    };
    const inHand = this.#held === null ? [] : [[this.#lying[this.#held]]];
    for (const [source, target] of [...this.#moves, ...inHand]) {
      const stick = lying(named(source));
      if (!stick) return; // the game has refused the move that put it there, and says why
      game = await send("hold", { stick: stick.number });
      if (target) game = await send("drop", { spot: named(target).spot });
    }
  }

  #free() {
    const { sticks, places } = this.#board;
    const isFree = ({ spot }) => !this.#lying.some((one) => sameSpot(one.spot, spot));
    return [...sticks, ...places].filter(isFree);
  }

  #game(example, lang) {
    const { width, height, backdrop, task, asksNumber = false } = this.#board;
    const piece = (place, role, number) => {
      const label = say(number === null ? "site.place" : "site.match");
      return { ...place, role, number, label, order: Math.round(place.x * 2) };
    };
    const sticks = this.#lying.map((one, number) => piece(one, "resting", number));
    const free = this.#held === null ? [] : this.#free().map((one) => piece(one, "empty", null));
    const view = { ...example.view, width, height, backdrop, sticks, free };
    const hasMoved = this.#moves.length > 0;
    const isLink = this.link !== null;
    return {
      ...example,
      ...(isLink && { ...NOT_KNOWN_YET, id: this.link }),
      task: task?.[lang] ?? say("site.task_loading"),
      view: { ...view, asks_number: asksNumber },
      held: this.#held,
      guide: hasMoved ? null : example.guide,
      remarks: hasMoved ? [say("site.judged_soon")] : isLink ? [this.#advice()] : example.remarks,
      can_help: false,
    };
  }

  #advice() {
    if (this.#board.asksNumber) return say("play.how_count");
    return say(this.#board.places.length ? "site.start_now" : "site.starting");
  }
}
