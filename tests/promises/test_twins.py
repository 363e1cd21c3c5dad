"""Two campaigns that differ only in their secrets show a player the same."""

import re

import pytest

from demesne_bot.cogs.guide import entries
from demesne_bot.demo.server import Server, labels
from demesne_rules.engine.audience import court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.realm.chronicle.gazette import write_up
from demesne_rules.realm.domains.domains import called
from demesne_rules.realm.land.hexes import Hex, Settlement
from demesne_rules.realm.military.field.borders import BorderCrossed
from demesne_rules.realm.military.forces import Arm, Unit, raise_force
from demesne_rules.realm.military.sightings.scouting import look_around
from demesne_rules.realm.military.sightings.spying import Dossier, gather_reports
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.dominion.events.events import EventSeen
from demesne_rules.systems.liege.seasons.plague import Plague
from tests.harness.table import advance, text
from tests.promises.test_secrets import EVERY_SYSTEM, all_that_it_shows, options_for

HIDDEN = ("0401", "0402", "0503", "0604", "0801", "0802", "1201")
AIMS = {"to": "Ashford", "partner": "Ashford", "other": "Ashford", "target": "0402", "hex": "0402"}


@pytest.fixture
def dice():
    return lambda secret: SecretDice("the same for both")


def land(*, secrets):
    """Six-mile hexes, so that regions are grouped and named by the bot."""
    rows = ["hex,terrain,domain,people,hidden,name,resources"]
    for column, row in ((c, r) for c in range(1, 9) for r in range(1, 5)):
        holder = "Dunmere" if column < 3 else "Ashford" if column > 6 else ""
        if (key := f"{column:02}{row:02}") not in HIDDEN:
            rows.append(f"{key},hills,{holder},{500 if holder else 0},no,,")
    for key in HIDDEN if secrets else ():
        rows.append(f"{key},swamp,{'Ashford' if key > '08' else ''},90,yes,Hush {key},gold")
    return "map.csv", "\n".join(rows).encode()


async def begin(server, *, secrets):
    """Returns the player of Dunmere."""
    dm, hall, ruler = server.dm, server.hall, server.join("ruler")
    await dm.slash(hall, "campaign setup", systems=EVERY_SYSTEM)
    for command, options in (
        ("campaign import", {"file": land(secrets=secrets), "hex_miles": 6}),
        ("dm handover", {"domain": "Dunmere", "player": ruler}),
    ):
        await dm.click((await dm.slash(hall, command, **options)).response, label="Confirm")
    return ruler


async def plant_secrets(server):
    def plant(game):
        ashford = called(game, "Ashford").id
        raise_force(game, ashford, "Nightjars", Unit(count=700))
        move_cash(game, ashford, 98_665_400, "A hoard")

    await server.arrange(plant)
    for command, options in (
        ("dm clan", {"domain": "Ashford", "name": "Cinderguard"}),
        ("bestiary add", {"name": "Gravewyrm", "cr": "3", "terrains": "swamp"}),
        ("dm event", {"event": "Tornado", "domain": "Dunmere"}),
        ("order", {"text": "Bribe the Mooncalf", "domain": "Ashford"}),
    ):
        await server.dm.slash(server.hall, command, **options)
    assert len(server.waiting(server.desk)) >= 2


async def shown_by(entry, server, ruler):
    hall, name = server.hall, entry.name
    shown = [
        str(await ruler.autocomplete(hall, name, parameter.display_name, ""))
        for parameter in entry.command.parameters
        if parameter.autocomplete
    ]
    options = options_for(entry.command, ruler, hall)
    options |= {key: aim for key, aim in AIMS.items() if key in options}
    options |= {key: "Dunmere" for key in ("domain", "nation") if key in options}
    reply = await ruler.slash(hall, name, **options)
    shown += [await all_that_it_shows(reply), *labels(reply.response.message)]
    return [without_ids(each) for each in shown]


def without_ids(shown):
    return re.sub(r"\d{17,}", "", shown)


async def test_every_command_suggestion_and_picture_is_the_same(server):
    plain = Server(server.env, "Elsewhere")
    await server.env.settle()
    twins = [(each, await begin(each, secrets=each is server)) for each in (server, plain)]
    await plant_secrets(server)
    everything, differing = [], {}

    for entry in entries(server.bot.tree):
        if not entry.for_the_dm:
            one, other = [await shown_by(entry, *twin) for twin in twins]
            everything += one
            if one != other:
                differing[entry.name] = [
                    (a[:600], b[:600]) for a, b in zip(one, other, strict=False) if a != b
                ]

    assert differing == {}
    assert all(any(sign in each for each in everything) for sign in ("Around 0", "PNG", "Treasury"))
    one, other = (
        without_ids(text(*each.court("Dunmere").history(viewer=ruler))) for each, ruler in twins
    )
    assert one == other


def work_in_secret(game):
    """Each would be news, if it were not in hidden land."""
    ashford = called(game, "Ashford").id
    game.put(Plague(region=game.get(Hex, "0402").region, markers=1))
    game.let_be_seen(EventSeen(ashford, "Comet", place="0802"))
    game.tell(
        court(ashford), BorderCrossed(ashford, called(game, "Dunmere").id, True, place="1201")
    )
    write_up(game)


async def test_the_gazettes_and_their_maps_are_the_same(server):
    plain = Server(server.env, "Elsewhere")
    await server.env.settle()
    twins = [(each, await begin(each, secrets=each is server)) for each in (server, plain)]
    for twin, _ in twins:
        await twin.dm.slash(twin.hall, "dm hex", hexes="0301", holder="Dunmere")
    await plant_secrets(server)
    await server.arrange(hide_an_army)
    await server.dm.slash(server.hall, "dm proclaim", text="Hush", when="next year")
    await server.dm.slash(server.hall, "dm proclaim", text="Hush", to="Ashford")
    await server.arrange(work_in_secret)
    await server.dm.slash(server.hall, "dm hex", hexes="0401", holder="Ashford")

    async def read(twin, ruler):
        for _ in range(2):
            await advance(twin.dm, twin.desk)
        posts = twin.chronicle.history(viewer=ruler)
        maps = [await file.read() for post in posts for file in post.attachments]
        return text(*posts), maps, text(await ruler.slash(twin.hall, "chronicle"))

    one, other = [await read(*twin) for twin in twins]

    assert one == other
    assert one[0].count("The Gazette") == 2
    assert len(one[1]) == 1


def hide_an_army(game):
    """Out of sight on the road, at the goal and in a hidden hex, with an agent in Dunmere."""
    ashford, dunmere = (called(game, name).id for name in ("Ashford", "Dunmere"))
    for at in ("0502", "0702", "0402"):
        raise_force(game, ashford, "Nightjars", Unit(count=700), at=at)
    game.put(Dossier(domain=ashford, host=dunmere, agent=True))


def face_a_picket(game):
    ashford, dunmere = (called(game, name).id for name in ("Ashford", "Dunmere"))
    raise_force(game, dunmere, "Riders", Unit(arm=Arm.LIGHT_HORSE, count=60), at="0302")
    raise_force(game, dunmere, "Sappers", Unit(count=90), at="0704")
    raise_force(game, ashford, "Picket", Unit(count=100), at="0303")
    raise_force(game, ashford, "Garrison", Unit(count=40), at="0704")
    game.put(game.get(Hex, "0704").with_(settlement=Settlement.TOWN))
    look_around(game)
    gather_reports(game)


async def test_no_preview_or_picture_finds_troops_that_were_not_sighted(server):
    plain = Server(server.env, "Elsewhere")
    await server.env.settle()
    twins = [(each, await begin(each, secrets=each is server)) for each in (server, plain)]
    await server.arrange(hide_an_army)
    for campaign in (1, 2):
        await server.arrange(face_a_picket, campaign)
    aims = ("Troops of Ashford in 0303", "0502", "0702", "0402", "Ashford", "Nightjars")
    probes = [
        *(("force attack", {"target": aim, "force": "Riders"}) for aim in aims),
        *(("force move", {"to": aim, "force": "Riders"}) for aim in aims[2:]),
        *(("map", {"centre": aim}) for aim in ("Riders", aims[0], "Nightjars")),
        ("siege assault", {"force": "Sappers"}),
        ("force list", {}),
        ("spy", {"target": "Ashford"}),
    ]

    async def shown(twin, ruler):
        replies = [
            str(await ruler.autocomplete(twin.hall, command, option, ""))
            for command, option in (("force attack", "target"), ("map", "centre"))
        ]
        for command, options in probes:
            replies.append(
                await all_that_it_shows(await ruler.slash(twin.hall, command, **options))
            )
        return [without_ids(each) for each in replies]

    one, other = [await shown(*twin) for twin in twins]

    assert one == other
    assert all("Troops of Ashford in 0303" in each for each in one[:3])
    assert re.search(r"chance in the field.*\d%", one[2])
    assert re.search(r"chance in an assault.*\d%", one[-3])
    assert "unknown" in one[4]
