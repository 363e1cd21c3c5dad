"""Years of one court's posts, and the sentences of flavour in them.

Flavour is any sentence of a post's running text that is not a rule statement. Titles and labelled
lines are not running text. A rule statement names a command, gives a sum or a score, or is one of
the few in `_RULES`. Sentences that differ only in what fills their blanks are the same sentence.
"""

import re
from collections import Counter
from random import Random

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import bundled_scenarios, new_scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import REFEREE, Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import Answer, ApproveAll, options_of
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.land.country import Country
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.holdings.scenario import FortEntry
from demesne_rules.systems.liege.foraging.forage import Forage
from tests.harness.realm import ASHFORD

_RULES = (
    "The chance of a revolt this fall",
    "is not public, and has no effect, until",
    "to stay until the",
    "A count may be out by",
    "are shut in behind",
    "but the hex pays nothing",
    "no longer ring the walls",
)
_A_FIGURE = re.compile(r"/[a-z]|\d gp|^Confidence (rose|fell|stays)")
_COUNTS = (
    "a lone|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty|"
    r"\d[\d,]*|(north|south)(-east|-west)?|east|west|they|them|their|its?|is|are|was|were|has|have"
)


def court_posts(seed, systems=None, turns=36, answers=2):
    """Ashford's, in The Marches. The DM approves all, and the player takes an early answer."""
    scenario = new_scenario(None, named(bundled_scenarios(), "The Marches", "scenario"), systems)
    if "holdings" in scenario.systems:
        # Without a fort, those rules have nothing to say.
        forts = (FortEntry(kind="stone tower", hex="0101"),)
        domains = (d.with_(forts=forts) if d.name == "Ashford" else d for d in scenario.domains)
        scenario = scenario.with_(domains=tuple(domains))
    world, dice, chance, player = World(rules=RULES), SecretDice(seed), Random(seed), Actor(1)
    posts, asked = [], set()

    def give(order, actor=REFEREE):
        nonlocal world
        try:
            outcome = decide(world, order, actor, dice)
        except Refusal:
            if isinstance(order, Advance | Begin):
                raise
            return
        world = outcome.world
        posts.extend(news.report for news in outcome.news if news.audience == court(ASHFORD))
        for matter in world.where(Matter, "audience", court(ASHFORD)):
            if matter.id not in asked:
                asked.add(matter.id)
                posts.append(matter.present(world))

    give(Begin(scenario=scenario))
    give(HandOver(domain="Ashford", user=1))
    for turn in range(turns):
        if turn % 6 == 1:
            give(Forage(), player)
            give(DeclareHoliday(name="Mop Fair"), player)
        if world.where(Matter, "stage", Stage.EVENT) or world.where(Matter, "stage", Stage.REQUEST):
            give(ApproveAll(matters=tuple(matter.id for matter in world.all(Matter))))
        for matter in world.where(Matter, "audience", court(ASHFORD)):
            plain = [each.id for each in options_of(world, matter) if not each.needs_words]
            give(Answer(matter=matter.id, option=chance.choice(plain[:answers])), player)
        give(Advance())
    return posts


def flavour(posts):
    """How often each sentence comes, with its blanks emptied."""
    blanks, counts = _blanks(), Counter()
    for post in posts:
        for sentence in re.split(r"(?<=[.!?:”])\s+", post.text):
            if (
                sentence
                and not _A_FIGURE.search(sentence)
                and not any(r in sentence for r in _RULES)
            ):
                nameless = re.sub(r"(?<=[ (“])[A-Z][\w'-]*", "_", blanks.sub("_", sentence))
                # A verb agrees with however many fill its blank.
                stems = re.sub(r"(?<=\w)e?s?\b", "", nameless.lower())
                counts[re.sub(r"(the )?_([ (),]*(the |of |hex )?_)*\)?", "_", stems)] += 1
    return counts


def _blanks():
    tables = EncounterTables.printed()
    scenery = (word for land in tables.scenery.values() for each in land.values() for word in each)
    goods = Country.printed().resources.values()
    things = {
        *("Ashford", "Carrow", "Dunmere", "Household", *tables.names, *tables.wares, *scenery),
        *(name for each in tables.creatures for name in (each.name, each.plural)),
        *(name for by_kind in goods for names in by_kind.values() for name in names),
    }
    known = "|".join(map(re.escape, sorted(things, key=len, reverse=True)))
    return re.compile(rf"\b({known}|{_COUNTS})\b", re.IGNORECASE)
