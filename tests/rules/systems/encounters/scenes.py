"""Encounters brought as far as the ruler's court."""

from demesne_rules.realm.desk.answers import Amend, form_of, options_of
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.encounters.dm.encounters import Summon
from tests.harness.realm import Realm, barony


def script(dice, **scripts):
    for step, faces in scripts.items():
        dice.script(f"encounters.{step}", *faces)


def ashford(dice, *systems, settings=None, **options):
    """3,000 people in the hills, and 10,000 gp."""
    settings = {"encounters": settings or {}}
    options = {"treasury": 10_000} | options
    return barony("encounters", *systems, dice=dice, settings=settings, **options)


def lands(dice, *hexes):
    """Each hex is a label, a terrain and a holder, with 1,000 people if it is held."""
    return Realm(
        dice,
        systems=["encounters"],
        hexes=[
            {"hex": label, "terrain": terrain, "domain": holder, "people": 1000 * bool(holder)}
            for label, terrain, holder in hexes
        ],
        domains=[
            {"name": name, "treasury": 10_000, "household": 20}
            for name in dict.fromkeys(holder for *_, holder in hexes if holder)
        ],
    )


def visited(dice, d100, realm=None, **scripts):
    """A visitor, approved. Each keyword scripts the step of that name."""
    realm = realm or ashford(dice)
    dice.visitor(d100)
    script(dice, **scripts)
    realm.advance("week")
    realm.answer("approve")
    assert not dice.unused()
    return realm


def reported(dice, d100, realm=None):
    """Eight bandits, approved, with 4% and 300 gp for a raid's damage and a price of 200 gp."""
    realm = realm or ashford(dice)
    dice.report(d100)
    faces = {"deaths_percent": 4, "plunder": 3, "price": 2, "number": 2, "creature": 1}
    dice.always |= {f"encounters.{step}": face for step, face in faces.items()}
    realm.advance("week")
    realm.answer("approve")
    return realm


def summoned(realm, kind, **options):
    realm.give(Summon(domain="Ashford", kind=kind, **options))
    return realm


def edit(realm, values):
    """The DM's edit of the oldest matter, by the labels of its form."""
    matter = realm.matters[0]
    paths = {blank.label: blank.path for blank in form_of(realm.world, matter)}
    realm.give(Amend(matter=matter.id, values={paths[k]: v for k, v in values.items()}))


def buttons(realm):
    return [option.label for option in options_of(realm.world, realm.matters[0])]


def hand_over(realm, label="0101", to=None):
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, label)], to, "Lost"))


def alter(realm, kind, key, **changes):
    realm.arrange(lambda game: game.put(game.get(kind, key).with_(**changes)))


def logged(outcome):
    return [entry.text for entry in outcome.trail.activity]


def wary(realm):
    """With a standing order to turn visitors away, even a gift waits for an answer."""
    realm.give(SetStance(domain="Ashford", decision="visitors", answer="decline"))
    return realm
