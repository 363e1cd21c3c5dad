"""What each of the seven Events does."""

from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, demand
from demesne_rules.systems.mandate.actions.results import AlreadyZero, InVain, LimitFrozen, Result
from demesne_rules.systems.mandate.nations.nations import Pool
from demesne_rules.systems.mandate.nations.points import drain
from demesne_rules.systems.mandate.nations.size_changes import DECLINE, SizeChange, schedule_change
from demesne_rules.systems.mandate.nations.traits import CULTURE, GOVERNMENT, MILITARY

REDUCES = {f"Reduce {attribute}": attribute for attribute in (GOVERNMENT, CULTURE, MILITARY)}


def _unrest(deed: Deed) -> Result:
    if deed.own.in_break:
        return LimitFrozen()
    deed.game.put(deed.own.strained(deed.one_and_per(2)))
    return Result()


def _decay(attribute: str) -> Rule:
    def effect(deed: Deed) -> Result:
        if not deed.own.rating(attribute):
            return AlreadyZero(attribute)
        deed.game.put(deed.own.weakened(attribute, 1))
        return Result()

    return Rule(effect)


def _corruption(deed: Deed) -> Result:
    drained, taken = drain(deed.own, deed.one_and_per(1), tuple(Pool))
    if not taken:
        return InVain()
    deed.game.put(drained)
    return Result()


def _lose_population(deed: Deed) -> Result:
    _note_the_test(deed)
    schedule_change(deed.game, deed.actor, SizeChange.SHRINKS)
    return Result()


def _note_the_test(deed: Deed) -> None:
    deed.game.put(deed.own.with_(tested=True))


def _once_a_break(deed: Deed) -> None:
    demand(deed.own.in_break and not deed.own.tested, "It comes only in Limit Break, and once.")


RULES = {
    "Oppress Population": Rule(_unrest),
    "Suffer Discontent": Rule(_unrest),
    **{event: _decay(attribute) for event, attribute in REDUCES.items()},
    "Corruption": Rule(_corruption),
    DECLINE: Rule(_lose_population, _once_a_break, failure=_note_the_test),
}
