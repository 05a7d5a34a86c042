"""Checking that Gyokuseki's encodings are its rules, with decision diagrams. docs/proof.md has the argument."""

from collections import defaultdict
from functools import cache

from dd import BDD
from networkx.utils import UnionFind

from chartkit.budget import Budget
from proofs.cpsat import CpSolver

SIDES = ("left", "right", "top", "bottom")


def sightline(size, side, index):
    cells = [(index, step) if side in ("left", "right") else (step, index) for step in range(size)]
    return cells if side in ("left", "top") else cells[::-1]


def meanings(variables, decode):
    """For each answer variable, the one circle that it puts on the board."""
    found = {}
    for variable in variables:
        [found[variable]] = [
            (sign, (row, line.index(sign)))
            for row, line in enumerate(decode({variable}))
            for sign in line.replace(".", "")
        ]
    assert len(set(found.values())) == len(found) == 2 * len(decode(set())) ** 2
    return found


def check_cnf(chart, formula, meaning):
    """The clauses are one for each cell, a frame for each line and a part for each number, each exactly right."""
    size = chart.size
    assert formula.answers == len(meaning)
    in_parts = [at for part in formula.parts.values() for at in part]
    assert len(in_parts) == len(set(in_parts))
    rest = [formula.clauses[at] for at in sorted(set(range(len(formula.clauses))).difference(in_parts))]
    frames, cell_clauses, owners = _by_line(rest, meaning)
    variable = {said: each for each, said in meaning.items()}
    assert cell_clauses == {frozenset([-variable["*", at], -variable["o", at]]) for _, at in variable}
    assert set(formula.parts) == {(side, at) for side in SIDES for at in range(size) if getattr(chart, side)[at]}
    for side in SIDES:
        for index, number in enumerate(getattr(chart, side)):
            line = (side in ("left", "right"), index)
            part = [formula.clauses[at] for at in formula.parts.get((side, index), ())]
            # A number may use its line's helpers, and has the others to itself.
            for helper in {abs(literal) for clause in part for literal in clause} - meaning.keys():
                assert owners.setdefault(helper, (side, index)) in (line, (side, index))
            cells = sightline(size, side, index)
            names = {
                variable[sign, cell]: f"{kind}{at}" for at, cell in enumerate(cells) for sign, kind in zip("*o", "gs")
            }
            _check_line(size, number, *_renamed([frames[line], part], names, meaning))


def _by_line(clauses, meaning):
    """Clauses that are tied by helper variables must together speak of one line."""
    cell_clauses, others, tied = set(), [], UnionFind()
    for clause in clauses:
        helpers = {abs(literal) for literal in clause} - meaning.keys()
        if not helpers and len({meaning[abs(literal)][1] for literal in clause}) == 1:
            cell_clauses.add(frozenset(clause))
            continue
        others.append((next(iter(helpers), tuple(clause)), clause))
        tied.union(*helpers)
    groups = defaultdict(list)
    for helper, clause in others:
        groups[tied[helper]].append(clause)
    frames, owners = defaultdict(list), {}
    for group in groups.values():
        variables = {abs(literal) for clause in group for literal in clause}
        rows, cols = ({meaning[each][1][axis] for each in variables & meaning.keys()} for axis in (0, 1))
        assert (len(rows) == 1) != (len(cols) == 1)
        line = (True, *rows) if len(rows) == 1 else (False, *cols)
        frames[line] += group
        owners |= dict.fromkeys(variables - meaning.keys(), line)
    return frames, cell_clauses, owners


def _renamed(pieces, names, meaning):
    """With cells named by their distance from the edge, so that lines of the same form are worked out only once."""

    def name(variable):
        assert variable not in meaning, "a clause names a cell of another line"
        return names.setdefault(variable, f"h{len(names)}")

    return [
        tuple(tuple((names.get(abs(literal)) or name(abs(literal)), literal > 0) for literal in each) for each in piece)
        for piece in pieces
    ]


@cache
def _check_line(size, number, frame, part):
    bdd = BDD()
    bdd.configure(reordering=False)
    # In the order in which the part meets them, which keeps the diagrams small.
    for name, _ in (literal for clause in (*part, *frame) for literal in clause):
        bdd.declare(*([name] if name[0] == "h" else [f"g{name[1:]}", f"s{name[1:]}"]))
    bdd.declare(*(f"{kind}{at}" for at in range(size) for kind in "gs"))
    shared = {name for clause in frame for name, _ in clause}
    framed = _conjoined(bdd, frame, shared)
    # One way to satisfy the frame for each place of the gem. So both numbers of a line see the same helpers.
    assert not any(name[0] == "s" for name in shared)
    assert bdd.count(framed, nvars=len(shared)) == size
    allowed = bdd.exist([name for name in shared if name[0] == "h"], framed & _conjoined(bdd, part, shared))
    one_circle = _conjoined(bdd, [[(f"g{at}", False), (f"s{at}", False)] for at in range(size)], set())
    assert (allowed & one_circle) == _rule(bdd, size, number)


def _conjoined(bdd, clauses, kept):
    """Each helper that is not kept is quantified away after its last use."""
    last_use = {name: at for at, clause in enumerate(clauses) for name, _ in clause}
    result = bdd.true
    for at, clause in enumerate(clauses):
        either = bdd.false
        for name, is_true in clause:
            either |= bdd.var(name) if is_true else ~bdd.var(name)
        spent = [name for name, _ in clause if name[0] == "h" and name not in kept and last_use[name] == at]
        result = bdd.exist(spent, result & either) if spent else result & either
    return result


def _rule(bdd, size, number):
    """One gem, and `number` circles up to it, if there is a number. It is read cell by cell from the edge."""
    stones_so_far, past_the_gem = {0: bdd.true}, bdd.false
    for at in range(size):
        gem, stone = bdd.var(f"g{at}"), bdd.var(f"s{at}")
        past_the_gem &= ~gem
        following = defaultdict(lambda: bdd.false)
        for count, fillings in stones_so_far.items():
            if number in (None, count + 1):
                past_the_gem |= fillings & gem & ~stone
            following[count] |= fillings & ~gem & ~stone
            following[count + 1] |= fillings & ~gem & stone
        stones_so_far = following
    return past_the_gem


def check_model(chart, model, meaning):
    """What CP-SAT is handed is, constraint for constraint, the rule for each place of each gem."""
    variable = {said: each for each, said in meaning.items()}
    wanted = {("at most one", frozenset([variable["*", at], variable["o", at]])) for _, at in variable}
    for side in SIDES:
        for index, number in enumerate(getattr(chart, side)):
            cells = sightline(chart.size, side, index)
            gems, stones = ([variable[sign, cell] for cell in cells] for sign in "*o")
            wanted.add(("exactly one", frozenset(gems)))
            for at, gem in enumerate(gems if number else ()):
                wanted.add(("if", gem, *sorted(stones[:at]), "sum", number - 1) if at >= number - 1 else ("not", gem))
    proto, found = CpSolver(model, Budget())._model, set()
    assert [list(each.domain) for each in proto.variables] == [[0, 1]] * len(meaning)
    for each in proto.constraints:
        if each.has_linear():
            [condition], [least, most] = each.enforcement_literal, each.linear.domain
            assert (set(each.linear.coeffs) <= {1}, least) == (True, most)
            found.add(("if", condition, *sorted(each.linear.vars), "sum", least))
            continue
        assert not list(each.enforcement_literal)
        if each.has_exactly_one():
            found.add(("exactly one", frozenset(each.exactly_one.literals)))
        elif each.has_at_most_one():
            found.add(("at most one", frozenset(each.at_most_one.literals)))
        else:
            assert each.has_bool_and()
            found |= {("not", ~literal) for literal in each.bool_and.literals}
    assert found == wanted
