"""Rulesets written in Python, and the freeing of memory."""

from __future__ import annotations

import abc
import weakref
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from . import _calls, _native
from ._objects import Game, Player

#: The positions that each ruleset has met, by the ruleset's `id`. So a ruleset can be frozen, or unhashable.
_positions: dict[int, _native.Positions] = {}


class Ruleset(abc.ABC):
    """The rules of a game under normal play. Write `options`; call an instance with a position for its game.

    A position is anything hashable. Each is expanded once, and its value is kept, so the methods must give
    the same answers every time, and the ruleset must not change once it has been used.
    """

    #: Whether both players always have the same moves. Only Left's are then asked for.
    impartial = False
    #: Whether play can never return to a position. The searches may then skip moves.
    loopfree = False

    @abc.abstractmethod
    def options(self, position: Any, player: Player) -> Iterable[Any]:
        """The positions that `player` can move to."""

    def components(self, position: Any) -> Iterable[Any]:
        """Positions whose values add up to the value of this one. A false split gives false values."""
        return (position,)

    def representative(self, component: Any) -> Any:
        """A position of the same value, which is searched in place of all that are symmetric to it."""
        return component

    def __call__(self, position: Any) -> Game:
        """The game that starts at `position`."""
        positions = _positions.get(id(self))
        if positions is None:
            positions = _positions.setdefault(id(self), _native.Positions())
            weakref.finalize(self, _positions.pop, id(self), None)
        is_split = any(
            getattr(getattr(self, hook), "__func__", None) is not getattr(Ruleset, hook)
            for hook in ("components", "representative")
        )
        rules = SimpleNamespace(
            ruleset=self,
            name=type(self).__name__,
            positions=positions,
            options=self.options,
            players=(Player.Left, Player.Right),
            split=(lambda whole: map(self.representative, self.components(whole))) if is_split else None,
            impartial=bool(self.impartial),
            loopfree=self.loopfree is True,
        )
        return Game._of(_native.position(rules, position))

    def position(self, game: Game) -> Any:
        """The position behind one of this ruleset's games, such as an option of another."""
        parts = _native.position_parts(game._held) if type(game) is Game else None
        if parts is None or parts[0] != self:
            raise ValueError("this game is not a position of this ruleset")
        return parts[1]


def _forget() -> None:
    for positions in list(_positions.values()):
        positions.clear()


_calls.ON_FREE.append(_forget)


def free_memory() -> None:
    """Forgets all that has been computed, but for the objects that Python still holds. They stay valid."""
    _calls.free_memory()
