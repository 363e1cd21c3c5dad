"""The orders on quests, lairs and belongings that a domain might give."""

from collections.abc import Iterator

from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import (
    Candidate,
    Group,
    Lists,
)
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.incidents.at_large import uncleared
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, quests_of
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair


def _at_court(view: World, domain: Domain) -> Iterator[Candidate]:
    for quest in quests_of(view, domain.id):
        yield Candidate(Group.REALM, "Claim a quest", ClaimQuest(quest=quest.name), quest.name)
    for item in dict.fromkeys(view.get(Estate, domain.id).belongings):
        yield Candidate(Group.REALM, "Use a belonging", UseBelonging(item=item), item)


def _army(view: World, domain: Domain) -> Iterator[Candidate]:
    for lair in uncleared(view, domain.id):
        yield Candidate(Group.ARMY, "Clear a lair", ClearLair(hex=lair.id), lair.id)


candidates: Lists = {Group.REALM: _at_court, Group.ARMY: _army}
