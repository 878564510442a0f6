"""Rulesets written in Python."""

import collections
import dataclasses
import itertools
import runpy

import dayzero as dz
import pytest
from common import ROOT, Subtraction

BENCH = runpy.run_path(ROOT / "bench/python_rulesets.py")


def ruleset(options, **more):
    return type("Rules", (dz.Ruleset,), {"options": staticmethod(options), **more})()


@pytest.mark.parametrize("name", ["Plain", "Split"])
def test_domineering_agrees_with_the_built_in(name):
    rules = BENCH[name]()
    for rows, columns in itertools.product(range(1, 4), range(1, 5)):
        assert rules(BENCH["board"](rows, columns)) == dz.domineering(rows, columns)


def test_a_loopfree_ruleset_has_the_same_values_from_fewer_positions():
    def solved(board, **more):
        seen = set()

        def options(cells, player):
            seen.add(cells)
            return BENCH["Plain"]().options(cells, player)

        game = ruleset(options, **more)(board)
        assert game.canonical() == dz.domineering(4, 5)
        return len(seen)

    assert solved(BENCH["board"](4, 5), loopfree=True) < solved(BENCH["board"](4, 5))


def test_an_option_is_the_object_that_was_yielded():
    rules = ruleset(lambda n, player: [n - 1.0] if n > 0 else [])
    assert rules(1).nim_value() == 1
    (option,) = rules(2).left_options()
    assert type(rules.position(option)) is float


def test_each_position_is_expanded_once():
    calls = collections.Counter()

    def options(n, player):
        calls[n, player] += 1
        yield from range(max(0, n - 3), n)

    rules = ruleset(options)
    assert [rules(n).nim_value() for n in (2001, 2002, 7)] == [1, 2, 3]
    assert set(calls.values()) == {1} and len(calls) == 2 * 2003


def test_an_impartial_ruleset_with_components():
    @dataclasses.dataclass(frozen=True)
    class Kayles(dz.Ruleset):
        impartial = True

        def options(self, rows, player):
            assert player is dz.Left
            for i, n in enumerate(rows):
                for taken in (1, 2):
                    yield from ((*rows[:i], a, n - taken - a, *rows[i + 1 :]) for a in range(n - taken + 1))

        def components(self, rows):
            return [(n,) for n in rows if n]

    rules = Kayles()
    assert [rules((n,)).nim_value() for n in range(80)] == dz.nim_values(dz.kayles, 79)
    assert [rules((n,)).misere_outcome() for n in range(6)] == [
        dz.kayles(n).misere_outcome() for n in range(6)
    ]


def test_its_games_go_wherever_others_do():
    rules, twin = Subtraction([1, 3], [2, 3]), dz.partizan_subtraction([1, 3], [2, 3])
    g = rules(7)
    assert g.form() == "<Subtraction 7>"
    assert [rules.position(option) for option in g.left_options()] == [6, 4]
    assert g + dz.parse("^") == twin(7) + dz.parse("^") and g.value_by_search() == twin(7)
    assert len(g.winning_moves(dz.Left)) == len(twin(7).winning_moves(dz.Left))
    assert g.impartial() == dz.subtraction([1, 2, 3])(7)
    assert dz.table(rules, range(9)).to_pandas().equals(dz.table(lambda n: twin(n), range(9)).to_pandas())
    assert "<svg" in g.game_tree().svg()
    with pytest.raises(ValueError, match="not a position"):
        rules.position(twin(7))


def test_threads_share_it():
    text = "[canonical(rules(n % 50)) for n in 0..1500]"
    with dz.limits(threads=4):
        values = dz.parse(text, rules=Subtraction([1, 3], [2, 3]))
    assert values == dz.parse(text, rules=dz.partizan_subtraction([1, 3], [2, 3]))


def test_rules_can_call_the_package():
    rules = ruleset(lambda text, player: map(dz.form, dz.parse(text).options(player)))
    assert rules("domineering(3, 3)") == dz.domineering(3, 3)
    inner = Subtraction([1], [1])
    assert ruleset(lambda n, _: [k for k in range(n) if inner(k) == 0])(5) == dz.nimber(3)


@pytest.mark.parametrize(
    "error", [KeyError("lost"), KeyboardInterrupt(), SystemExit(3), dz.DomainError("mine")]
)
@pytest.mark.parametrize(
    "use", [str, hash, dz.outcome, dz.value_by_search, dz.game_tree, dz.info, lambda g: g + 1 > 0]
)
def test_an_exception_reaches_the_caller_intact(error, use):
    is_broken = True

    def options(n, player):
        if n == 2 and is_broken:
            raise error
        yield from range(n)

    g = ruleset(options)(4)
    with pytest.raises(type(error)) as caught:
        use(g)
    assert caught.value is error and "options" in [entry.name for entry in caught.traceback]
    is_broken = False
    assert g == dz.nimber(4)


def test_an_exception_in_a_function_reaches_the_caller_too():
    with pytest.raises(ZeroDivisionError):
        dz.sorted(range(-3, 3), lambda n: 1 // n)


def test_mistakes_in_rules():
    with pytest.raises(TypeError, match="unhashable"):
        str(ruleset(lambda n, _: [[n]])(1))
    with pytest.raises(TypeError, match="not iterable"):
        str(ruleset(lambda n, _: None)(1))
    with pytest.raises(TypeError, match="options"):
        dz.Ruleset()


def test_play_that_cycles():
    g = ruleset(lambda n, _: [n % 2 + 1])(0)
    assert str(g) == "dud"
    with pytest.raises(dz.CycleError, match="1> -> <Rules 2> -> <Rules 1>"):
        g.value_by_search()


@pytest.mark.parametrize("impartial", [False, True])
def test_a_game_that_cycles_does_not_cancel_its_negative(impartial):
    rules = ruleset(lambda n, _: [n % 2 + 1], impartial=impartial)
    assert [dz.outcome(rules(0) - rules(0)), dz.outcome(rules(0) + rules(0))] == ["D", "D"]


def test_a_long_line_of_play():
    assert ruleset(lambda n, _: [n - 1] if n else [], impartial=True)(50_001) == dz.parse("*")


@pytest.mark.parametrize("options", [lambda n, _: [n + 1], lambda n, _: itertools.count()])
def test_rules_without_end_obey_the_limits(options):
    with dz.limits(time=0.1), pytest.raises(dz.LimitError):
        str(ruleset(options)(-1))
