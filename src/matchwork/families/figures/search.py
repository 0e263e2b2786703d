"""Every way to reach a goal by lifting and placing so many sticks.

Sticks are never placed one by one: a whole candidate shape is built at once. Each step picks what
is most plainly wrong with the figure, and tries every way to mend it:

1. A stick lies on no shape. Build one through it, or lift it.
2. Sticks are still to be lifted. Break a standing shape at one of its sticks, or keep it whole.
3. Sticks are still to be placed. Build a shape that touches the figure.

What one branch has tried, the later ones rule out, so that each answer is reached once. Sets of
edges and sets of shapes are integers, and one operation asks a question of all the shapes.

With half steps, step 1 is for each half of a stick, and a new stick lifts any that is in its way.

A shape is *standing* while all its sticks are there, and *whole* once none of them may be lifted.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from matchwork.core.effort import Effort
from matchwork.families.figures.candidates import (
    Candidates,
    affordable,
    members,
    possible_sizes,
    union,
)
from matchwork.families.figures.edges import Figure
from matchwork.families.figures.goal import FigureGoal
from matchwork.families.figures.polygons import Polygon
from matchwork.families.figures.symmetry import lying_flat
from matchwork.families.plane.sticks import Change

_FEW_LIFTS = 4
"""With more lifts left, a bound from shapes of all sizes is too weak to be worth its time."""


class Found(NamedTuple):
    largest: int
    """How long the outline is of the largest shape that counts."""
    change: Change


def search(
    start: Figure, goal: FigureGoal, lifts: int, places: int, effort: Effort
) -> Iterator[Found]:
    """Each answer once. Raises CutShort when the effort is used up."""
    if lifts > len(start) or (places and (0 < lifts == len(start) or not goal.target)):
        return
    seen: set[Change] = set()  # two sizes under `equal`, or two seeds, can give the same sticks
    for found in (_from_start if start else _from_nothing)(start, goal, lifts, places, effort):
        if found.change not in seen:
            effort.spend(4, 2 * (lifts + places))
            seen.add(found.change)
            yield found


def _from_start(
    start: Figure, goal: FigureGoal, lifts: int, places: int, effort: Effort
) -> Iterator[Found]:
    by_size = affordable(start, goal.grid, lifts, places, effort)
    for shapes in by_size if goal.equal else [list(chain.from_iterable(by_size))]:
        yield from _Search(start, goal, shapes, places, effort).run(lifts)


def _from_nothing(
    nothing: Figure, goal: FigureGoal, lifts: int, places: int, effort: Effort
) -> Iterator[Found]:
    """Each answer can be turned and shifted so that the first of its largest shapes is a seed."""
    grid, goal = goal.grid, goal._replace(loose=False)
    for size in possible_sizes(nothing, grid, places):
        seed = grid.outlines(size)[0]
        start, rest = frozenset(seed.edges), places - len(seed.edges)
        near = chain.from_iterable(affordable(start, grid, lifts, rest, effort))
        shapes = [shape for shape in near if shape.size == size or not goal.equal]
        better_seeds = sum([1 << at for at, shape in enumerate(shapes) if _outranks(shape, seed)])
        for largest, change in _Search(start, goal, shapes, rest, effort).run(lifts, better_seeds):
            yield Found(largest, Change((), lying_flat(change.applied_to(start), grid)))


def _outranks(shape: Polygon, seed: Polygon) -> bool:
    if shape.size != seed.size:
        return (len(shape.edges), shape.size) > (len(seed.edges), seed.size)
    return shape.corners[0] < seed.corners[0] and shape == seed.shifted(*shape.corners[0])


class _State(NamedTuple):
    present: int
    """The edges that hold a stick."""
    undecided: int
    """Those of them that may yet be lifted."""
    lifts: int
    places: int
    unbroken: int
    """The shapes that have lost no stick."""
    ruled_out: int
    """The shapes that earlier branches built. They must not be whole in the end."""
    costing: list[int]
    """At k, the shapes that need at most k more sticks."""

    def keeping(self, edges: int) -> "_State":
        return _State(self.present, self.undecided & ~edges, *self[2:])


class _Search:
    def __init__(
        self, start: Figure, goal: FigureGoal, shapes: list[Polygon], places: int, effort: Effort
    ) -> None:
        self.start, self.goal, self.effort, self.halves = start, goal, effort, goal.grid.halves
        self.candidates = candidates = Candidates(start, goal.grid, shapes, places, effort)
        self.through, self.outline = candidates.through, candidates.outline
        self.own = [(1 << edge, self.through[edge]) for edge in range(len(start))]
        """Each stick of the start, with the shapes that it lies on."""
        self.own_edges = (1 << len(start)) - 1
        self.own_halves = [] if goal.loose else list(chain(*candidates.halves[: len(start)]))
        self.answers = 0
        self.dead_ends: set[tuple[int, ...]] = set()

    def run(self, lifts: int, ruled_out: int = 0) -> Iterator[Found]:
        costing, undecided = self.candidates.costing, self.own_edges if lifts else 0
        places = len(costing) - 1
        first = _State(self.own_edges, undecided, lifts, places, costing[-1], ruled_out, costing)
        stack = [iter([first])]
        step = self.branches_once if self.goal.loose and not places else self.branches
        while stack:
            self.effort.spend()
            for state in stack[-1]:
                if state.lifts or state.places:
                    stack.append(iter(step(state)))
                    break
                if found := self.answer(state):
                    self.answers += 1
                    yield found
            else:
                stack.pop()

    def branches_once(self, state: _State) -> Iterator[_State]:
        """When shapes are only to be broken, many ways lead to the same dead end. Remember it."""
        standing = state.costing[0] & state.unbroken
        useful = state.undecided & sum([edge for edge, shapes in self.own if shapes & standing])
        spare = min(state.lifts, (state.undecided ^ useful).bit_count())
        situation, before = (standing, useful, spare, state.lifts), self.answers
        if situation not in self.dead_ends:
            yield from self.branches(state)
            if self.answers == before:
                self.effort.spend(3)
                self.dead_ends.add(situation)

    def branches(self, state: _State) -> Iterable[_State]:
        if self.halves and state.places:
            barred = union(self.candidates.barred, members(state.present & ~state.undecided))
            state = state._replace(unbroken=state.unbroken & ~barred)
        standing = state.costing[0] & state.unbroken
        if 0 < state.lifts < standing.bit_count() - self.goal.target:
            state = self.without_weak_lifts(state, standing)
        present, undecided, lifts, places, _, ruled_out, _ = state
        if undecided.bit_count() < lifts:
            return ()
        one, two, three = self.liftable_at_least(undecided)
        whole, fragile = standing & ~one, standing & one
        wanted = self.goal.target - whole.bit_count()
        options = None if whole & ruled_out else self.options(state, whole, wanted)
        if options is None:
            return ()
        if self.halves or not self.goal.loose:
            # Choose whichever there are fewer of: the shapes to keep, or the sticks to lift.
            trusted = whole if wanted <= lifts else whole | options & standing
            if (branches := self.covering(state, trusted, options & ~trusted, wanted)) is not None:
                return branches
        if places and (self.halves or self.goal.loose or not lifts):
            near = union(self.candidates.touching, members(present))
            return self.building(state, options & near & ~standing)
        if fragile:
            return self.breaking(
                state, next(members(fragile & ~two or fragile & ~three or fragile))
            )
        return self.lifting_any(state)

    def liftable_at_least(self, undecided: int) -> tuple[int, int, int]:
        """The shapes with at least one, two and three sticks that may yet be lifted."""
        one = two = three = 0
        for edge, shapes in self.own if undecided else ():
            if edge & undecided:
                three |= two & shapes
                two |= one & shapes
                one |= shapes
        return one, two, three

    def options(self, state: _State, whole: int, wanted: int) -> int | None:
        """The shapes that may be among the `wanted` further ones. None if they cannot suffice."""
        places, costing = state.places, state.costing
        options = costing[places] & state.unbroken & ~(state.ruled_out | whole) if wanted else 0
        if not 0 <= wanted <= options.bit_count():
            return None
        if not places:
            return options
        # One of them takes at least an equal share of the sticks to be placed.
        large = options and options & ~costing[(places - 1) // wanted]
        return None if not large else large if wanted == 1 else options

    def without_weak_lifts(self, state: _State, standing: int) -> _State:
        """Too many shapes stand. Keep each stick that breaks too few to go with the best lifts."""
        lifts, undecided = state.lifts, state.undecided
        smallest = standing & self.candidates.smallest
        for shapes in (smallest, standing) if lifts <= _FEW_LIFTS else (smallest,):
            excess = shapes.bit_count() - self.goal.target
            broken = [(on & shapes).bit_count() for edge, on in self.own if edge & undecided]
            broken.sort(reverse=True)
            least = excess - sum(broken[: lifts - 1])
            if len(broken) < lifts or least > broken[lifts - 1]:
                return state.keeping(undecided)
            if least > broken[-1]:
                undecided &= sum([e for e, on in self.own if (on & shapes).bit_count() >= least])
        return state.keeping(~undecided)

    def covering(
        self, state: _State, trusted: int, options: int, wanted: int
    ) -> Iterable[_State] | None:
        """Of the sticks on no trusted shape, mend the one with fewest options. None without any."""
        present, undecided, lifts, places = state[:4]
        bare = [
            ((shapes & options).bit_count(), edge & undecided, edge, shapes)
            for edge, shapes in (self.bound_halves(present) if self.halves else self.own)
            if not shapes & trusted and edge & present
        ]
        if not bare:
            return None
        choices, liftable, edge, shapes = min(bare)
        if not choices:
            doomed = sum({edge for choices, _, edge, _ in bare if not choices})
            possible = not doomed & ~undecided and doomed.bit_count() <= lifts
            return [self.lifted(state, doomed)] if possible else ()
        longest_outline = self.candidates.perimeter[options.bit_length() - 1]
        if len(bare) + (places - lifts) * (1 + self.halves) > wanted * longest_outline:
            return ()
        built = self.building(state, shapes & options)
        return chain(built, [self.lifted(state, edge)]) if liftable else built

    def bound_halves(self, present: int) -> list[tuple[int, int]]:
        """The halves that must lie on a shape, unless their sticks are lifted."""
        placed = members(present & ~self.own_edges)
        return self.own_halves + [half for edge in placed for half in self.candidates.halves[edge]]

    def building(self, state: _State, shapes: int) -> Iterator[_State]:
        present, undecided, lifts, _, unbroken, ruled_out, costing = state
        for shape in members(shapes):
            outline, cheaper = self.outline[shape], costing
            for edge in members(outline & ~present):
                on = self.through[edge]
                cheaper = [cheap | dearer & on for cheap, dearer in pairwise(cheaper)]
            kept = undecided & ~outline
            places = len(cheaper) - 1
            built = _State(present | outline, kept, lifts, places, unbroken, ruled_out, cheaper)
            in_the_way = self.halves and union(self.candidates.rivals, members(outline)) & present
            if not in_the_way:
                yield built
            elif not in_the_way & ~kept and in_the_way.bit_count() <= lifts:
                yield self.lifted(built, in_the_way)
            ruled_out |= 1 << shape

    def breaking(self, state: _State, shape: int) -> Iterator[_State]:
        for edge in members(self.outline[shape] & state.undecided):
            yield self.lifted(state, 1 << edge)
            state = state.keeping(1 << edge)
        yield state

    def lifting_any(self, state: _State) -> Iterator[_State]:
        """The goal is met, and the sticks that are left to choose from are loose."""
        for edges in combinations(members(state.undecided), state.lifts):
            self.effort.spend()
            yield self.lifted(state, sum([1 << edge for edge in edges]))

    def lifted(self, state: _State, edges: int) -> _State:
        present, undecided, lifts, places, unbroken, ruled_out, costing = state
        lifts -= edges.bit_count()
        unbroken &= ~union(self.through, members(edges))
        undecided = undecided ^ edges if lifts else 0
        return _State(present ^ edges, undecided, lifts, places, unbroken, ruled_out, costing)

    def answer(self, state: _State) -> Found | None:
        whole, present = state.costing[0] & state.unbroken, state.present
        if whole.bit_count() != self.goal.target or whole & state.ruled_out:
            return None
        if not self.goal.loose and union(self.outline, members(whole)) != present:
            return None
        if self.halves and any(
            e & present and not on & whole for e, on in self.bound_halves(present)
        ):
            return None
        edges = self.candidates.edges
        lifted = tuple([edges[edge] for edge in members(self.own_edges & ~present)])
        placed = tuple(sorted([edges[edge] for edge in members(present & ~self.own_edges)]))
        # A shape may have been built at a stick that was lifted afterwards.
        if placed and (self.halves or self.goal.loose):
            joined = self.goal.grid.joined_to(self.start.difference(lifted), placed)
            if len(joined) < len(placed):
                return None
        largest = self.candidates.perimeter[whole.bit_length() - 1] if whole else 0
        return Found(largest, Change(lifted, placed))
