"""Travellers' tales: late and vague, and only of what happened in the open."""

from collections.abc import Iterable

from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.calendar import MONTH, SEASON
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity, Frozen
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS, Hearsay, Talk
from demesne_rules.realm.chronicle.printed import freshest, note_printed
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import ruler_name
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.settings import CampaignSettings

WEEKS_ON_THE_ROAD = 2
IN_A_GAZETTE = 3
_STALE_AFTER = SEASON + MONTH
_MOST_WAITING = 12


class Rumour(Frozen):
    week: int
    topic: str
    domain: DomainId
    place: str | None
    """None for one that needs no map."""
    thing: str = ""


class Rumours(Entity, tag="gazette.rumours"):
    """Those that are still on the road."""

    waiting: tuple[Rumour, ...] = ()


def set_going(game: Game, heard: Iterable[tuple[int, Hearsay]]) -> None:
    """Each with the week in which it happened."""
    view, old = game.seen_by(EVERYONE), game.one(Rumours).waiting
    new = [
        Rumour(week=week, topic=topic, domain=domain, place=place, thing=thing)
        for week, (topic, domain, place, thing, nationwide) in heard
        if (place or nationwide) and _may_be_told(view, place)
    ]
    if new:
        talk = _talk(game)
        latest = {(each.topic, each.domain): each for each in (*old, *new) if each.topic in talk}
        ranked = sorted(latest.values(), key=lambda each: (-talk[each.topic].weight, -each.week))
        game.put(Rumours(waiting=tuple(ranked[:_MOST_WAITING])))


def tell_rumours(game: Game, most: int) -> list[str]:
    """The best that have arrived, no two of one topic or one domain. The rest may keep."""
    view, talk, waiting = game.seen_by(EVERYONE), _talk(game), game.one(Rumours).waiting
    told: dict[Rumour, str] = {}
    kept = []
    for rumour in waiting:
        age = game.week - rumour.week
        if age > _STALE_AFTER or rumour.topic not in talk or not _may_be_told(view, rumour.place):
            continue
        alike = any(rumour.topic == each.topic or rumour.domain == each.domain for each in told)
        is_due = age >= WEEKS_ON_THE_ROAD and len(told) < most and not alike
        if is_due and (phrase := freshest(game, talk[rumour.topic].phrases)):
            note_printed(game, phrase)
            domain, ruler = name_of(view, rumour.domain), ruler_name(view, rumour.domain)
            told[rumour] = capital(phrase.format(domain=domain, ruler=ruler, thing=rumour.thing))
        else:
            kept.append(rumour)
    if len(kept) < len(waiting):
        game.put(Rumours(waiting=tuple(kept)))
    return list(told.values())


def _may_be_told(view: World, place: str | None) -> bool:
    is_in_sight = place is None or view.find(Hex, place) is not None
    return view.one(CampaignSettings).rumours and is_in_sight


def _talk(world: World) -> dict[str, Talk]:
    return {
        topic: talk for each in world.provided(CORRESPONDENTS) for topic, talk in each.talk.items()
    }
