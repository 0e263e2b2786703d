"""Where the cells of a row lie, and so its scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import cos, inf, radians, sin
from typing import NamedTuple

from matchwork.core.moves import Place
from matchwork.core.scene import MARGIN, STICK_LENGTH, Role, Scene, Shape, Stick, Transition
from matchwork.families.row.alphabet import Alphabet
from matchwork.families.row.board import Board, CellChange, replay, unchanged
from matchwork.families.row.glyphs import LEFT_OF_PAIR, SIGNS, USUAL, Cell, Slot, in_order
from matchwork.families.row.poses import POSES
from matchwork.families.row.puzzle import RowAnswer

CELL_HEIGHT = 2.0
CELL_GAP = 0.6
ROW_GAP = 0.8
_NARROWEST_CELL = 0.2
_EMPTY_WIDTH = 1
_HALF_SLIM_CELL = 0.2
_SIGN_PADDING = 0.45
_SIGN_CELLS = frozenset(slots for _, slots in SIGNS)
SQUEEZE = 1.08  # a board in play shrinks this much rather than wrap
_TURN_RADIUS = 0.62


class CellRoom(NamedTuple):
    """The room of one cell. `x` is the cell's middle, from which its poses count."""

    x: float
    top: float
    left: float
    right: float
    spin: float = 0
    """Added to the angle of each stick. On a turned board the heads point the other way."""
    centred: bool = False
    """Whether it holds a 1 that stands in the middle of the cell rather than at its right."""


class Layout(NamedTuple):
    scene: Scene
    rooms: list[CellRoom]


def board_scene(board: Board, alphabet: Alphabet, max_width: float = inf) -> Scene:
    return lay_out(unchanged(board), alphabet, max_width).scene


def answer_scene(answer: RowAnswer, max_width: float = inf, in_play: bool = False) -> Scene:
    """The answer, with a ghost where each moved stick was."""
    puzzle = answer.puzzle
    played = replay(puzzle.board, answer.moves)
    scene = lay_out(played.cells, puzzle.alphabet, max_width, in_play, puzzle.rules.turn).scene
    sticks = {(stick.group, stick.slot): stick for stick in scene.sticks}

    def at(place: Place | None) -> Stick | None:
        return sticks[played.position[place], place.slot] if place else None

    journeys = tuple((at(move.source), at(move.target)) for move in answer.moves)
    return replace(scene, journeys=journeys)


def transition(answer: RowAnswer, width: float = inf) -> Transition:
    puzzle = answer.puzzle
    played = replay(puzzle.board, answer.moves)
    before, after = (
        lay_out(unchanged(board), puzzle.alphabet, width, turned=puzzle.rules.turn).scene
        for board in (puzzle.board, played.board)
    )
    was = _lined_up(before, [change.before for change in played.cells])
    now = _lined_up(after, [change.after for change in played.cells])
    journeys = tuple(
        (
            was[played.position[a], a.slot] if a else None,
            now[played.position[b], b.slot] if b else None,
        )
        for a, b in ((move.source, move.target) for move in answer.moves)
    )
    stays = tuple((stick, now[place]) for place, stick in was.items() if place in now)
    return Transition(replace(before, backdrop=()), replace(after, backdrop=()), stays, journeys)


def _lined_up(scene: Scene, cells: list[Cell]) -> dict[tuple[int, Slot], Stick]:
    """The scene's sticks by their places in these cells, where two 1s may be one cell."""
    sticks, found = iter(scene.sticks), {}
    for index, cell in enumerate(cells):
        own = list(islice(sticks, len(cell)))
        for stick in own:
            left_of_pair = stick.group < own[-1].group
            found[index, LEFT_OF_PAIR[stick.slot] if left_of_pair else stick.slot] = stick
    return found


def lay_out(
    changes: Sequence[CellChange],
    alphabet: Alphabet,
    max_width: float = inf,
    in_play: bool = False,
    turned: bool = False,
    ghosts: bool = True,
) -> Layout:
    """In play each cell stays as wide as it began, so that no other cell shifts."""
    spans = [(_span_in_play if in_play else _span)(change, alphabet) for change in changes]
    widths = [right - left + CELL_GAP for left, right in spans]
    # In play, the rows must not change when a gap opens.
    settled = [0 if in_play and not c.before else w for c, w in zip(changes, widths, strict=True)]
    room = max_width - 2 * MARGIN + CELL_GAP
    squeezed = in_play and sum(settled) <= room * SQUEEZE
    rows = [range(len(changes))] if squeezed else _rows(changes, settled, room)
    for at, half in _wider_signs(changes, alphabet, rows, settled, room) if in_play else ():
        spans[at], widths[at] = (-half, half), 2 * half + CELL_GAP
    row_widths = [sum(widths[row.start : row.stop]) - CELL_GAP for row in rows]
    width = (max(row_widths) if changes else _EMPTY_WIDTH) + 2 * MARGIN
    rooms = []
    for rank, row in enumerate(rows):
        edge, top = (width - row_widths[rank]) / 2, MARGIN + rank * (CELL_HEIGHT + ROW_GAP)
        for left, right in spans[row.start : row.stop]:
            rooms.append(CellRoom(edge - left, top, edge, edge + right - left, 180 * turned))
            edge += right - left + CELL_GAP
    for index in _ones_to_centre(changes, alphabet, ghosts) if in_play else ():
        rooms[index] = rooms[index]._replace(centred=True)
    sticks = [
        put(slot, cell, alphabet, role, index, rooms[index])
        for index, change in enumerate(changes)
        for slot, cell, role in roles(change)
        if ghosts or role != "lifted"
    ]
    sticks.sort(key=lambda stick: ("lifted", "resting", "placed").index(stick.role))
    height = (rooms[-1].top if rooms else MARGIN) + CELL_HEIGHT + MARGIN
    arrows = tuple(_turn_arrows(width, height)) if turned else ()
    return Layout(Scene(width, height, tuple(sticks), backdrop=arrows, turned=turned), rooms)


def put(
    slot: Slot, cell: Cell, alphabet: Alphabet, role: Role, group: int, room: CellRoom
) -> Stick:
    x, y, angle = POSES[alphabet.pose_name(slot, cell)]
    if room.centred and slot in USUAL["1"]:
        x = 0
    return Stick(room.x + x, room.top + y, angle + room.spin, role, slot, group)


def roles(change: CellChange) -> Iterator[tuple[Slot, Cell, Role]]:
    """Each stick of a cell, the cell that decides its pose, and its role. Ghosts come first."""
    before, after = change
    for slot in in_order(before - after):
        yield slot, before, "lifted"
    for slot in in_order(before & after):
        yield slot, after, "resting"
    for slot in in_order(after - before):
        yield slot, after, "placed"


def _ones_to_centre(
    changes: Sequence[CellChange], alphabet: Alphabet, ghosts: bool
) -> Iterator[int]:
    """A 1 in play has the room of a whole digit. At the right of that, 21+6 would look like 2 1+6.

    A 1 that leads a number stays at the right, next to the digits that follow it.
    """
    one, digits = USUAL["1"], [False, *(alphabet.is_digit_like(c.after) for c in changes), False]
    for index, (before, after) in enumerate(changes):
        leads = digits[index + 2] and not digits[index]
        if after and not leads and (before | after <= one or (after == one and not ghosts)):
            yield index


def _wider_signs(
    changes: Sequence[CellChange],
    alphabet: Alphabet,
    rows: list[range],
    widths: list[float],
    room: float,
) -> Iterator[tuple[int, float]]:
    """Even a centred 1 stands far from the digit before it, so signs stand further if they can."""
    cells = (change.before for change in changes if change.before)
    if any(alphabet.is_digit_like(a) and b == USUAL["1"] for a, b in pairwise(cells)):
        for row in rows:
            signs = [at for at in row if changes[at].before in _SIGN_CELLS]
            spare = max(room - sum(widths[row.start : row.stop]), 0)
            yield from ((at, 0.5 + min(_SIGN_PADDING, spare / len(signs) / 2)) for at in signs)


def _span_in_play(change: CellChange, alphabet: Alphabet) -> tuple[float, float]:
    half = _HALF_SLIM_CELL if change.before in alphabet.slim_cells else 0.5
    return -half, half


def _span(change: CellChange, alphabet: Alphabet) -> tuple[float, float]:
    """How far the cell's sticks reach to the left and right of the cell's middle."""
    room = CellRoom(0, 0, 0, 0)
    sticks = [put(slot, cell, alphabet, role, 0, room) for slot, cell, role in roles(change)]
    ends = [stick.point(end * STICK_LENGTH / 2)[0] for stick in sticks for end in (-1, 1)]
    left, right = min(ends), max(ends)
    if right - left > 0.5 and alphabet.is_digit_like(change.before | change.after):
        return -0.5, 0.5
    if alphabet.squeeze and "g" not in change.after:
        return left + alphabet.squeeze, right - alphabet.squeeze
    padding = max(0, _NARROWEST_CELL - (right - left)) / 2
    return left - padding, right + padding


def _rows(changes: Sequence[CellChange], widths: list[float], room: float) -> list[range]:
    """Break before an = if there is one, else before a + or -, else where the room ends."""
    preferred = [{USUAL["="]}, {USUAL["+"], USUAL["-"]}]
    rows, start, used = [], 0, 0.0
    for index, width in enumerate(widths):
        while used + width > room + 1e-9 and index > start:
            choices = range(index, start, -1)
            breaks = (at for kind in preferred for at in choices if changes[at].before in kind)
            end = next(breaks, index)
            rows.append(range(start, end))
            start, used = end, sum(widths[end:index])
        used += width
    return [*rows, range(start, len(widths))]


def _turn_arrows(width: float, height: float) -> Iterator[Shape]:
    """Round the top right and the bottom left corner, clockwise: the board has been turned."""
    inset = _TURN_RADIUS + 0.12

    def point(degrees: float, out: float = 0) -> tuple[float, float]:
        radius, angle = _TURN_RADIUS + out, radians(degrees)
        return width - inset + radius * sin(angle), inset - radius * cos(angle)

    shaft = tuple(point(degrees) for degrees in range(-15, 90, 5))
    tip = point(104), point(82, 0.1), point(82, -0.1)
    for points, line_width in (shaft, 0.05), (tip, 0):
        yield Shape(points, "ghost", line_width)
        yield Shape(tuple((width - x, height - y) for x, y in points), "ghost", line_width)
