"""Putting house rules in force in a running campaign."""

from collections.abc import Iterator

from demesne_rules.campaign.house_rules.differences import abridged, differences
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.incidents.at_large import AtLarge
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.encounters.wilderness.bestiary import check_bestiary
from demesne_rules.systems.holdings.forts.forts import Holding
from demesne_rules.systems.holdings.settlements.development import develop
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.territory import survey

# In characters. A preview must fit the one message that bears its Confirm button.
_PREVIEW, _LISTING = 2200, 20_000


class SetHouseRules(DmOrder, tag="set-house-rules"):
    """They replace the old ones whole. With no text, the printed tables return."""

    text: str = ""

    def decree(self, game: Game) -> str:
        old, before = game.find(HouseRules), _as_played(game)
        if self.text == (old.text if old else ""):
            same = "These house rules are already in force." if old else "There are no house rules."
            raise Refusal(same)
        if self.text:
            game.put(HouseRules(text=check_house_rules(self.text)))
        elif old:
            game.remove(old)
        if not (changes := differences(before, game)) and not old:
            raise Refusal("That file changes nothing: all that it gives is as printed.")

        check_bestiary(game)
        _check_open_matters(game)
        notes = [*_drop_plans(game), *_dormant(game, changes)]
        resurvey = game.plays("holdings") and (
            before.tables(HoldingsTables) != game.tables(HoldingsTables)
        )
        notes += [Line("Territory and development are reckoned afresh.")] * resurvey
        count = counted(sum(len(section.lines) for section in changes), "change")
        title = "Play by these house rules?" if self.text else "Clear the house rules?"
        text = f"This makes {count} to the tables as you play them now. What is rolled stands."
        game.confirm(Report(title, text, notes, abridged(changes, _PREVIEW)))

        if resurvey:
            domains = [holding.domain for holding in game.all(Holding)]
            survey(game, domains)
            for domain in domains:
                develop(game, domain)
        if changes:
            # Without the details, since new creatures and threats are the DM's to spring.
            news = "The DM has changed the house rules. /rules shows the tables as they now stand."
            game.tell(EVERYONE, Report("The rules have changed", news))
        return f"The house rules are {'in force' if self.text else 'cleared'}, with {count}."


def _as_played(world: World) -> World:
    """Only the tables. Rules that a later version refuses can still be replaced."""
    try:
        rules = world.all(HouseRules)
        return World(each for each in rules if check_house_rules(each.text))
    except Refusal:
        return World()


def _check_open_matters(game: Game) -> None:
    """A stored question reads its row again each time that it is shown."""
    try:
        for matter in game.all(Matter):
            matter.present(game)
        for watch in game.all(AtLarge):
            if watch.threat:
                watch.threat.present(game)
    except Refusal as refusal:
        raise Refusal(
            f"Something that waits for an answer, or is under watch, would not survive this. "
            f"{refusal} Settle it first, or leave that entry as it is for now."
        ) from None


def _drop_plans(game: Game) -> Iterator[Line]:
    events = {row.name for row in game.tables(DominionTables).events}
    dropped = [plan for plan in game.all(Plan) if plan.name not in events]
    for plan in dropped:
        game.remove(plan)
    if dropped:
        first, more = dropped[0], len(dropped) - 1
        what = f"{first.name} in {name_of(game, first.domain)}" + f", and {more} more" * bool(more)
        yield Line("Planned events that are called off", what)


def _dormant(world: World, changes: list[Section]) -> Iterator[Line]:
    changed = {section.heading.lower() for section in changes}
    if off := [s.name for s in SYSTEMS if s.name in changed and not world.plays(s.name)]:
        yield Line(f"The changes to {listed(off)} wait until those rules are switched on.")


def house_rules_report(world: World) -> Report:
    """For the DM."""
    if world.find(HouseRules) is None:
        text = (
            "This campaign plays the printed tables, which are attached. Copy what you want to "
            "change into a file of your own, and attach that to /campaign house-rules."
        )
        return Report("No house rules", text)
    text = (
        "Each change is shown as printed → as played. Your file is attached, with the printed "
        "tables. To change the rules, attach the whole of the new file to /campaign house-rules."
    )
    changes = differences(World(), _as_played(world))
    return Report("House rules", text, sections=abridged(changes, _LISTING))
