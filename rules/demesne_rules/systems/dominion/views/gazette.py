"""What the gazette makes of this system's facts."""

from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import Correspondent, Hearsay, Story, Talk, varied
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.dominion.confidence.unruled import RulerOverthrown
from demesne_rules.systems.dominion.court.holidays import HolidayDeclared
from demesne_rules.systems.dominion.court.tournaments import TournamentProclaimed
from demesne_rules.systems.dominion.events.events import DisasterKnown, EventSeen
from demesne_rules.systems.dominion.vassals.fealty import OathEnded, OathSworn
from demesne_rules.systems.dominion.vassals.grants import LandGranted
from demesne_rules.systems.dominion.vassals.titles import TitleBestowed
from demesne_rules.systems.dominion.vassals.war import CalledToArms, StoodDown

_WEIGHTS: dict[type[Fact], int] = {
    RulerOverthrown: 88,
    OathEnded: 70,
    OathSworn: 62,
    TitleBestowed: 52,
    LandGranted: 48,
}
_TOURNAMENTS = (
    "The lists are set up for a tournament in {}.",
    "Knights are riding in for a tournament in {}.",
    "A tournament is cried in {}, and the armourers are working by candle.",
    "Lances are being turned by the cartload for a tournament in {}.",
    "The pavilions are going up for a tournament in {}.",
)


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case DisasterKnown():
            text = f"Disaster in {{}}: {fact.name.lower()}."
            return Story(56, text.replace("{}", name_of(view, fact.domain)), fact.words, text)
        case CalledToArms():
            return Story(54, together="The call to arms goes out in {}.")
        case TournamentProclaimed():
            text = varied(view, _TOURNAMENTS)
            return Story(28, text.format(name_of(view, fact.domain)), together=text)
        case StoodDown():
            return Story(20, together="{} stand down.")
        case HolidayDeclared():
            text = f"{name_of(view, fact.domain)} keeps a holiday: {fact.name.rstrip('.')}."
            return Story(10, text, together="Holidays are kept in {}.")
    return Story(_WEIGHTS[type(fact)]) if type(fact) in _WEIGHTS else None


def _overheard(fact: Fact, view: World) -> Hearsay | None:
    if isinstance(fact, EventSeen) and fact.name in _TALK:
        return Hearsay(fact.name, fact.domain, fact.place)
    return None


# By the event's name. What passes behind a court's doors, such as a traitor, has no place here.
_TALK = {
    "Comet": Talk(
        42,
        (
            "A star with a tail was seen over {domain}. No two priests agree on whom it is for.",
            "Shepherds from {domain} say that they could count their flocks by the comet.",
        ),
    ),
    "Meteor shower": Talk(
        25,
        (
            "Stars fell over {domain} for a whole night, and people are out looking for them.",
            "A pilgrim who slept in a field in {domain} woke to a sky full of sparks.",
        ),
    ),
    "Storm": Talk(
        35,
        (
            "Thatch is dear in {domain}, where a gale has carried off a good deal of it.",
            "A carrier was two days getting through the fallen trees of {domain}.",
            "They say that the wind in {domain} put a hen-house in a church.",
        ),
    ),
    "Minor fire": Talk(
        33,
        (
            "Travellers from {domain} smell of smoke, and say that it could have been worse.",
            "A street has burned in {domain}. A baker is being blamed.",
        ),
    ),
    "Flood": Talk(
        48,
        (
            "The fords of {domain} are under water, and so are some of its barns.",
            "A bargeman claims to have poled over a hedge in {domain}.",
        ),
    ),
    "Sinkhole": Talk(34, ("A field in {domain} has dropped out of sight, with the plough in it.",)),
    "Waterspout": Talk(34, ("Sailors off {domain} saw the sea stand up and walk.",)),
    "Whirlpool": Talk(34, ("Pilots are asking double to take a boat past {domain}.",)),
    "Market glut": Talk(
        28,
        (
            "Merchants are coming back from {domain} with their goods unsold.",
            "Things are going for a song in the markets of {domain}.",
        ),
    ),
    "Market shortage": Talk(
        28,
        (
            "The stalls of {domain} are half bare, and the prices make strangers laugh.",
            "Every pedlar with something to sell is making for {domain}.",
        ),
    ),
    "New trade route": Talk(
        40,
        (
            "Foreign wagons have begun to take the road through {domain}.",
            "The inns of {domain} are building stables, and learning to count strange coin.",
        ),
    ),
    "Trade route lost": Talk(
        40,
        (
            "Grass is coming up in a road through {domain} that the merchants used to take.",
            "An ostler from {domain} is looking for work. The wagons go another way now.",
        ),
    ),
    "Bandits": Talk(
        44,
        (
            "A wool merchant walked out of {domain} in his shirt, and advises another road.",
            "Guards are asking good wages to see a wagon across {domain}.",
            "There is a toll on one road in {domain} that its ruler never set.",
        ),
    ),
    "Raiders": Talk(
        49,
        (
            "Riders came into {domain} by night, and left with other people's cattle.",
            "Smoke was seen along the edge of {domain}, and not from charcoal burning.",
        ),
    ),
    "Border skirmish": Talk(
        46,
        (
            "Blows have been struck on the border of {domain}. Each side blames the other.",
            "A surgeon has had a good week on the marches of {domain}.",
        ),
    ),
    "Birth in the ruling family": Talk(
        47,
        (
            "The bells of {domain} have rung for a birth in the great hall.",
            "There was free ale in {domain}, for a child who has the family nose.",
        ),
    ),
    "Migration": Talk(
        36,
        (
            "Whole villages are on the roads of {domain}, driving their geese before them.",
            "Strange accents are heard at the wells of {domain}.",
        ),
    ),
    "Fanatic cult": Talk(38, ("Barefoot preachers are drawing crowds in {domain}.",)),
    "Lycanthropy": Talk(38, ("In {domain} they buy silver, and ask when the moon is full.",)),
    "Magical happening": Talk(
        37,
        (
            "Something uncanny has happened in {domain}, and no two accounts agree.",
            "A wizard was seen hurrying toward {domain}, and another hurrying away.",
        ),
    ),
    "Wandering monsters": Talk(
        39,
        (
            "A drover found tracks in {domain} that he could lie down in.",
            "Dogs in {domain} will not go out after dark, and nor will their masters.",
            "Something has been taking sheep in {domain}, and the hurdles with them.",
        ),
    ),
    "VIP visitor": Talk(
        32, ("Somebody with a great many trunks has been seen entering {domain}.",)
    ),
}

CORRESPONDENT = Correspondent(_story, _overheard, _TALK)
