"""How requests to rule read, and the news of those that are granted."""

from collections.abc import Callable, Iterable

from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.domains.petitions import (
    Accession,
    BooksHandedOver,
    CourtOpened,
    DomainFounded,
    Founding,
    LandLostToFounding,
    OnBlankMap,
    OnTheMap,
    Petition,
    RulerAcceded,
)
from demesne_rules.realm.land.hexes import FAMILY, Region, hexes_of, people_in
from demesne_rules.realm.land.locations import suggested_location
from demesne_rules.realm.views.sheet import domain_sheet

words = Wording()

NEW_RULER = Slot[Callable[[World, Petition], Iterable[Line]]]()
"""What a system tells the DM of the ruler whom a request would seat."""


@words
def _accession(request: Accession, reader: Reader) -> Report:
    text = f"{request.ruler} asks to take over {request.name}, which has no player."
    return Report(f"A ruler for {request.name}", text, _new_ruler(reader.view, request))


def _new_ruler(view: World, request: Petition) -> list[Line]:
    name = [Line("Ruler's name", request.character)] if request.character else []
    return [*name, *(line for lines in view.provided(NEW_RULER) for line in lines(view, request))]


@words
def _on_blank_map(request: OnBlankMap, reader: Reader) -> Report:
    land = Line("Land", f"a new hex of {request.terrain}", request.location)
    return _founding(reader.view, request, [land, Line("Families", f"{request.families:,}")])


@words
def _on_the_map(request: OnTheMap, reader: Reader) -> Report:
    return _founding(reader.view, request, _site(request, reader.view))


def _founding(view: World, request: Founding, site: list[Line]) -> Report:
    lines = [*_new_ruler(view, request), *site, Line("Treasury", gp(request.treasury))]
    text = f"{request.ruler} asks for a new domain."
    return Report(f"Founding of {request.name}", text, lines, rolls=request.rolls)


def _site(request: OnTheMap, world: World) -> list[Line]:
    try:
        hexes = request.land(world)
    except Refusal as refusal:
        return [Line("Land", f"hex {request.hex}", str(refusal))]
    region = world.get(Region, hexes[0].region)
    extent = f"{counted(len(hexes), 'hex')} at {request.hex}, {hexes[0].terrain}"
    suggestion, why = suggested_location(world, region)
    advice = "" if suggestion is region.location else f"the rules suggest {suggestion}: {why}"
    families = people_in(hexes) // FAMILY if people_in(hexes) else request.families
    taken = []
    if request.holder is not None:
        last = "all that it has" if len(hexes) == len(hexes_of(world, request.holder)) else ""
        taken = [Line("Taken from", name_of(world, request.holder), last)]
    return [
        Line("Land", region.name, extent),
        *taken,
        Line("Type", region.location, advice),
        Line("Families", f"{families:,}"),
    ]


@words
def _court_opened(fact: CourtOpened, reader: Reader) -> Report:
    text = (
        f"{fact.note}\n\nOnly you and the DM can read this court. Reports and decisions "
        "arrive here. Type /home to take your turn: it shows how things stand, what your council "
        "advises and the orders that you can give. /help lists every command."
    )
    return Report(f"You rule {name_of(reader.view, fact.domain)}", text.strip(), rolls=fact.rolls)


@words
def _books_handed_over(fact: BooksHandedOver, reader: Reader) -> Report:
    return domain_sheet(reader.view, reader.view.get(Domain, fact.domain))


@words
def _ruler_acceded(fact: RulerAcceded, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    return Report(f"{name} has a ruler", f"{fact.ruler} now speaks for {name}.", tone="good")


@words
def _domain_founded(fact: DomainFounded, reader: Reader) -> Report:
    place = f"the {fact.terrain} of hex {fact.place}" if fact.place else "a far country"
    title = f"{name_of(reader.view, fact.domain)} is founded"
    return Report(title, f"A new banner flies over {place}.", tone="good")


@words
def _land_lost_to_founding(fact: LandLostToFounding, reader: Reader) -> Report:
    text = f"Your land in {fact.region} now belongs to {fact.founded}."
    return Report(f"The founding of {fact.founded}", text, [each.line() for each in fact.changes])
