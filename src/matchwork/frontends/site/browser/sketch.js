// A link's puzzle, put together from the pieces that the build drew (see sketches.py).
//
// A board is `{width, height, backdrop, sticks, places}`. Its places are only somewhere to put a
// stick down: whether a stick may go there is for Python to say.

const MOST_PIECES = 200;
const MARGIN = 0.3;
const SAME_PLACE = 0.2;
const LOOSE_STICK = /^(-?[\d.]+),(-?[\d.]+)(?:([A-Z])|@([\d.]+))$/;
const NO_BOARD = { width: 0, height: 0, backdrop: [], sticks: [], places: [] };

/** The link's board and `task` (null if only Python can word it), or null if it cannot be drawn. */
export function sketch(link, kit, room) {
  if (Object.hasOwn(kit.whole, link)) return kit.whole[link];
  // Where a person typed the = unescaped, a + is a plus too.
  const typed = link.replace(/puzzle=[^&]*=[^&]*/, (field) => field.replaceAll("+", "%2B"));
  const query = new URLSearchParams(typed);
  const text = query.get("puzzle") ?? query.get("figure");
  const goal = kit.goals[query.get("goal") ?? ""];
  if (!text || !goal?.tasks) return null;
  const count = kit.counts.find((name) => query.has(name));
  const isEmpty = text === "empty";
  const lay = () => (goal.lines ? loose(text, goal.lines) : row(text, query, kit, count, room));
  const board = isEmpty ? NO_BOARD : lay();
  const box = kit.boxes[count] ? kit.boxes[count][Number(query.get(count))] : NO_BOARD;
  if (!board || !box || (isEmpty && !box.sticks.length)) return null;
  // In the order in which the real table numbers them, so that none moves when that takes over.
  if (goal.asksNumber) board.sticks.sort((a, b) => a.x - b.x || a.y - b.y);
  const places = count === "remove" || goal.asksNumber ? [] : board.places;
  const fitted = goal.lines && !isEmpty ? framed({ ...board, places }) : { ...board, places };
  const task = taskOf(query, goal.tasks, kit.deciding, isEmpty);
  return { ...stacked([fitted, box]), task, asksNumber: goal.asksNumber };
}

function taskOf(query, tasks, deciding, isEmpty) {
  const spelled = (value) => (/^\d+$/.test(value) && value > 1 ? "n" : value);
  const fields = deciding.filter((name) => query.has(name));
  const key = fields.map((name) => `${name}=${spelled(query.get(name))}`).join(" ");
  const texts = tasks[isEmpty ? `${key} empty` : key];
  const filled = ([lang, text]) => [lang, text.replace(/\{(\w+)\}/g, (_, name) => query.get(name))];
  return texts ? Object.fromEntries(Object.entries(texts).map(filled)) : null;
}

function shifted(board, dx, dy, spot = {}) {
  const move = (one) => ({ ...one, x: one.x + dx, y: one.y + dy, spot: { ...one.spot, ...spot } });
  const repaint = ([points, ...rest]) => [points.map(([x, y]) => [x + dx, y + dy]), ...rest];
  const { sticks, places, backdrop } = board;
  return { sticks: sticks.map(move), places: places.map(move), backdrop: backdrop.map(repaint) };
}

function joined(parts, width, height) {
  const all = (name) => parts.flatMap((part) => part[name]);
  return { width, height, sticks: all("sticks"), places: all("places"), backdrop: all("backdrop") };
}

function stacked(boards) {
  const width = Math.max(...boards.map((one) => one.width));
  let height = 0;
  const parts = boards.map((one) => {
    height += one.height;
    return shifted(one, (width - one.width) / 2, height - one.height);
  });
  return joined(parts, width, height);
}

/** Glyphs side by side. If they are too wide for the room, the = starts a second line. */
function row(text, query, kit, count, room) {
  const turned = query.get("turn") === "true" && query.get(count) !== "0";
  const byShape = kit.glyphs[Number(turned)];
  const glyphs = Object.assign({}, ...["", ...query.getAll("shape")].map((one) => byShape[one]));
  const symbols = turned ? [...text].reverse() : [...text];
  if (symbols.length > MOST_PIECES || !symbols.every((one) => glyphs[one])) return null;
  const line = (from, to) => {
    let [left, width] = [0, 0];
    const parts = symbols.slice(from, to).map((symbol, at) => {
      const part = shifted(glyphs[symbol], left, 0, { index: from + at });
      [left, width] = [left + glyphs[symbol].advance, left + glyphs[symbol].width];
      return part;
    });
    return joined(parts, width, glyphs[symbols[from]].height);
  };
  const [whole, equals] = [line(0), symbols.indexOf("=")];
  const margins = glyphs[symbols[0]].width - glyphs[symbols[0]].advance;
  const wraps = whole.width - margins > (room - margins) * kit.squeeze;
  return wraps && equals > 0 ? stacked([line(0, equals), line(equals)]) : whole;
}

/** One stick's length, from the head to the foot. */
const along = (angle) => [-Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];

const endsOf = ({ x, y, angle }) =>
  [-0.5, 0.5].map((half) => ({ x: x + half * along(angle)[0], y: y + half * along(angle)[1] }));

const leaving = ({ x, y }, angle, way = 1) => {
  const [dx, dy] = along(angle);
  return { x: x + (way * dx) / 2, y: y + (way * dy) / 2, angle };
};

export const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < SAME_PLACE;

/** Sticks named by their heads, as `0,1E` or `0,1@60`. Places lie one step around them. */
function loose(text, { down, angles }) {
  const names = text.split(" ");
  const sticks = names.map((slot) => {
    const [, across, rows, letter, degrees] = LOOSE_STICK.exec(slot) ?? [];
    const head = { x: Number(across) + rows * down[0], y: rows * down[1] };
    const spot = { kind: "grid", index: 0, slot };
    return { ...leaving(head, letter ? angles[letter] : degrees - 90), spot };
  });
  if (names.length > MOST_PIECES || sticks.some(({ x, y }) => Number.isNaN(x + y))) return null;
  const ways = new Set([...Object.values(angles), ...sticks.map((one) => one.angle)]);
  const taken = [...sticks];
  const add = (place) => taken.some((one) => isNear(one, place)) || taken.push(place);
  const spokes = (point) =>
    [...ways].slice(0, 6).flatMap((angle) => [1, -1].map((way) => leaving(point, angle, way)));
  sticks.flatMap(endsOf).flatMap(spokes).forEach(add);
  const points = taken.flatMap(endsOf);
  const joins = (place) => endsOf(place).every((end) => points.some((one) => isNear(one, end)));
  // Off a grid, so many would be a thicket.
  if (Object.keys(angles).length)
    taken.slice(sticks.length).flatMap(endsOf).flatMap(spokes).filter(joins).forEach(add);
  const named = (place, index) => ({ ...place, spot: { kind: "sketched", index, slot: "" } });
  return { ...NO_BOARD, sticks, places: taken.slice(sticks.length).map(named) };
}

function framed(board) {
  const ends = [...board.sticks, ...board.places].flatMap(endsOf);
  const [xs, ys] = [ends.map(({ x }) => x), ends.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const [width, height] = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top];
  return joined([shifted(board, -left, -top)], width, height);
}
