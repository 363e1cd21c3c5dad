"""The gazette: one post for each turn, made up once the turn's facts have all been told."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import SEASON
from demesne_rules.engine.facts import Fact, Values
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.words.wording import News
from demesne_rules.realm.chronicle.correspondents import CORRESPONDENTS
from demesne_rules.realm.chronicle.headlines import Headline, keep_headlines
from demesne_rules.realm.chronicle.printed import freshest, last_printed, note_printed
from demesne_rules.realm.chronicle.reporting import Item, biggest_first, gather, merged
from demesne_rules.realm.chronicle.rumours import IN_A_GAZETTE, set_going, tell_rumours

_MOST_IN_HAND = 60
_WORTH_KEEPING = 25
_QUIET = 3
"""With fewer headlines and rumours, there is room for the almanac."""
_MOST_STANDING = 4


class NextGazette(PublicEntity, tag="gazette.next"):
    """What has happened in public since the last one."""

    items: tuple[Item, ...] = ()
    land_changed: bool = False


class Gazette(Values):
    items: Sequence[Item] = ()
    """In the order in which they happened."""
    rumours: Sequence[str] = ()
    standing: Sequence[str] = ()
    almanac: str = ""
    land_changed: bool = False
    replaced: Sequence[Fact] = ()


class TurnOpened(Fact):
    turn: int
    from_week: int
    to_week: int
    gazette: Gazette | None = None
    """None in a turn that is not worded."""


def write_up(game: Game) -> None:
    """After an order that is to be worded. If it was a turn, this makes up its gazette."""
    notices = game.trail.notices
    turns = ((n, each.fact) for n, each in enumerate(notices) if isinstance(each.fact, TurnOpened))
    opening = next(turns, None)
    items, replaced, hearsay, land_changed = gather(game, is_turn=opening is not None)
    in_hand = game.one(NextGazette)
    # The same words are one piece of news, such as a week of battles for one hex.
    items = list({item.text: item for item in items}.values())
    notable = merged(game, (item for item in items if item.weight >= _WORTH_KEEPING))
    keep_headlines(game, map(_headline, notable), opening[1].from_week if opening else game.week)
    set_going(game, hearsay)
    latest = {item.text: item for item in (*in_hand.items, *items)}
    items = list(latest.values())
    land_changed |= in_hand.land_changed
    if opening is None:
        biggest = {item.text for item in biggest_first(items)[:_MOST_IN_HAND]}
        kept = tuple(item for item in items if item.text in biggest)
        new = NextGazette(items=kept, land_changed=land_changed)
        if new != in_hand:
            game.put(new)
        return
    game.remove(in_hand)
    rumours = tell_rumours(game, max(1, IN_A_GAZETTE - len(items) // 2))
    standing = _standing(game, items)
    entry = _from_the_almanac(game) if len(items) + len(rumours) < _QUIET else ""
    gazette = Gazette(items, rumours, standing, entry, land_changed, replaced)
    place, fact = opening
    notices[place] = notices[place]._replace(fact=replace(fact, gazette=gazette))


def to_be_posted(news: Sequence[News]) -> list[News]:
    """All but the public reports for which the gazette stands."""
    gazettes = (each.fact.gazette for each in news if isinstance(each.fact, TurnOpened))
    replaced = {id(fact) for gazette in gazettes if gazette for fact in gazette.replaced}
    return [each for each in news if each.audience != EVERYONE or id(each.fact) not in replaced]


def _headline(item: Item) -> Headline:
    return Headline(week=item.week, weight=item.weight, text=item.text, domains=item.domains)


def _standing(game: Game, items: Iterable[Item]) -> list[str]:
    """A reminder that has not changed comes once a season."""
    view, told = game.seen_by(EVERYONE), [set(item.domains) for item in items]
    lines: list[str] = []
    for each in game.provided(CORRESPONDENTS):
        for text, domains in each.standing(view):
            if len(lines) < _MOST_STANDING and last_printed(game, text) + SEASON <= game.week:
                note_printed(game, text)
                if not (domains and any(parties.issuperset(domains) for parties in told)):
                    lines.append(text)
    return lines


def _from_the_almanac(game: Game) -> str:
    view = game.seen_by(EVERYONE)
    by_kind: dict[str, list[str]] = {}
    for each in game.provided(CORRESPONDENTS):
        for kind, text in each.almanac(view):
            by_kind.setdefault(kind, []).append(text)
    for kind in sorted(by_kind, key=lambda kind: last_printed(game, kind)):
        if chosen := freshest(game, by_kind[kind]):
            note_printed(game, kind)
            note_printed(game, chosen)
            return chosen
    return ""
