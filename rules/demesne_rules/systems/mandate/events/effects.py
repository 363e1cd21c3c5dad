"""What each of the seven Events does."""

from demesne_rules.systems.mandate.actions.deeds import Deed, Rule, demand
from demesne_rules.systems.mandate.nations.nations import FROZEN, Pool
from demesne_rules.systems.mandate.nations.points import drain
from demesne_rules.systems.mandate.nations.size_changes import DECLINE, SizeChange, schedule_change
from demesne_rules.systems.mandate.nations.traits import CULTURE, GOVERNMENT, MILITARY


def _unrest(news: str) -> Rule:
    def effect(deed: Deed) -> str:
        if deed.own.in_break:
            return deed.came_to_nothing(FROZEN)
        deed.game.put(deed.own.strained(deed.one_and_per(2)))
        return news

    return Rule(effect)


def _decay(attribute: str, news: str) -> Rule:
    def effect(deed: Deed) -> str:
        if not deed.own.rating(attribute):
            return deed.came_to_nothing(f"{attribute} is already 0.")
        deed.game.put(deed.own.weakened(attribute, 1))
        return news

    return Rule(effect)


def _corruption(deed: Deed) -> str:
    drained, taken = drain(deed.own, deed.one_and_per(1), tuple(Pool))
    if not taken:
        return deed.came_to_nothing("There are no bonus points to lose.")
    deed.game.put(drained)
    return "The public purse leaks into private ones."


def _lose_population(deed: Deed) -> str:
    _note_the_test(deed)
    schedule_change(deed.game, deed.actor, SizeChange.SHRINKS)
    return "The roads fill with people leaving. The nation will shrink at the round's end."


def _note_the_test(deed: Deed) -> None:
    deed.game.put(deed.own.with_(tested=True))


def _once_a_break(deed: Deed) -> None:
    demand(deed.own.in_break and not deed.own.tested, "It comes only in Limit Break, and once.")


RULES = {
    "Oppress Population": _unrest("The soldiers take what they like, and the people remember."),
    "Suffer Discontent": _unrest("There is rioting in the streets."),
    "Reduce Government": _decay(GOVERNMENT, "The ministers now sign what the generals write."),
    "Reduce Culture": _decay(CULTURE, "There is a law against everything."),
    "Reduce Military": _decay(MILITARY, "The regiments are sent home."),
    "Corruption": Rule(_corruption),
    DECLINE: Rule(_lose_population, _once_a_break, failure=_note_the_test),
}
