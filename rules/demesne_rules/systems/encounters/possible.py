"""The orders on projects, quests, lairs and belongings that a domain might give."""

from collections.abc import Iterator

from demesne_rules.engine.words.text import counted, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import (
    WORDS,
    Candidate,
    Group,
)
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.incidents.at_large import uncleared
from demesne_rules.systems.encounters.quests.building import Build
from demesne_rules.systems.encounters.quests.projects import plans_on_offer
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, quests_of
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair


def candidates(view: World, domain: Domain) -> Iterator[Candidate]:
    for plan in plans_on_offer(view):
        label, time = f"Build {with_article(plan.name)}", f"It takes {counted(plan.weeks, 'week')}."
        yield Candidate(Group.BUILD, label, Build(project=plan.name), effect=time)
    own = Build(project=WORDS)
    yield Candidate(Group.BUILD, "Propose a project of your own", own, asks=("project",))
    for quest in quests_of(view, domain.id):
        yield Candidate(Group.REALM, "Claim a quest", ClaimQuest(quest=quest.name), quest.name)
    for item in dict.fromkeys(view.get(Estate, domain.id).belongings):
        yield Candidate(Group.REALM, "Use a belonging", UseBelonging(item=item), item)
    for lair in uncleared(view, domain.id):
        yield Candidate(Group.ARMY, "Clear a lair", ClearLair(hex=lair.id), lair.id)
