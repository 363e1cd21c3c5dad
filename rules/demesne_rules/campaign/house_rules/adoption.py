"""Putting house rules in force in a running campaign."""

from collections.abc import Mapping, Sequence

from demesne_rules.campaign.house_rules.differences import Difference, differences
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.incidents.at_large import AtLarge
from demesne_rules.realm.settings import ON_NEW_TABLES, Consequence


class WouldSetHouseRules(Fact):
    clears: bool
    differences: Mapping[str, Sequence[Difference]]
    consequences: Sequence[Consequence]
    dormant: Sequence[str]
    """The systems whose tables change, but which are off."""


class HouseRulesChanged(Fact):
    """Without the details, since new creatures and threats are the DM's to spring."""


class SetHouseRules(DmOrder, tag="set-house-rules"):
    """They replace the old ones whole. With no text, the printed tables return."""

    text: str = ""

    def decree(self, game: Game) -> str:
        old, before = game.find(HouseRules), as_played(game)
        if self.text == (old.text if old else ""):
            same = "These house rules are already in force." if old else "There are no house rules."
            raise Refusal(same)
        if self.text:
            game.put(HouseRules(text=check_house_rules(self.text)))
        elif old:
            game.remove(old)
        if not (changes := differences(before, game)) and not old:
            raise Refusal("That file changes nothing: all that it gives is as printed.")

        consequences = [
            each for adjust in game.rules.provided(ON_NEW_TABLES) for each in adjust(game, before)
        ]
        _check_open_matters(game)
        dormant = [
            system.name
            for system in game.rules.systems
            if system not in game.in_play.systems
            and any(kind.section in changes for kind in system.tables)
        ]
        game.confirm(WouldSetHouseRules(not self.text, changes, consequences, dormant))
        if changes:
            game.tell(EVERYONE, HouseRulesChanged())
        count = counted(sum(map(len, changes.values())), "change")
        return f"The house rules are {'in force' if self.text else 'cleared'}, with {count}."


def as_played(world: World) -> World:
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
