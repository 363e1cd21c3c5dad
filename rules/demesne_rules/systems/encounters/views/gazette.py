"""What the gazette makes of this system's facts."""

from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import Correspondent, Hearsay, Talk
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.encounters.visitors.visitors import VisitAccepted


def _overheard(fact: Fact, view: World) -> Hearsay | None:
    """Only those who come in a crowd. A lone visitor's business is the court's own."""
    if isinstance(fact, VisitAccepted) and fact.visit.kind in _TALK and not fact.visit.words:
        land = hexes_of(view, fact.domain)
        return Hearsay(fact.visit.kind, fact.domain, land[0].id if land else None)
    return None


_TALK = {
    "caravan": Talk(
        26,
        (
            "A caravan stopped in {domain}, and for a week it was as good as a fair.",
            "Ribbons and pepper have been cheap in {domain} since the wagons came through.",
            "Muleteers speak well of the welcome in {domain}, and less well of its beer.",
            "There was a fair in {domain}, with a fire-eater and a calf that had two heads.",
            "A spice merchant claims to have dined with {ruler}, and has raised his prices.",
        ),
    ),
    "citizens": Talk(
        27,
        (
            "Landless folk are telling each other that there is room in {domain}.",
            "A priest in {domain} has more names to learn than he had last year.",
            "New chimneys are smoking in {domain}.",
            "A string of handcarts was seen going into {domain}, and not seen coming out.",
            "{ruler} turns nobody away, or so they say in the ditches.",
        ),
    ),
    "bard": Talk(
        22,
        (
            "A tune from {domain} is going round, and nobody can get it out of their head.",
            "Some minstrel has been well fed in {domain}, to judge by the verses.",
            "There is a new ballad about {ruler}. It has forty verses, and two are true.",
        ),
    ),
}

CORRESPONDENT = Correspondent(overheard=_overheard, talk=_TALK)
