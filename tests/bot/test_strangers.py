"""Every command and suggestion, present and future, tried by those who must get nothing from it."""

import pytest
from discord import AppCommandOptionType as Option
from discord import app_commands

from demesne_bot.cogs.guide import FOR_THE_DM
from demesne_rules.core.forces import Unit, raise_force
from demesne_rules.core.treasury import move_cash
from demesne_rules.systems import SYSTEMS
from tests.harness.realm import ASHFORD
from tests.harness.table import text

SECRETS = ("Nightjars", "987,654", "Cinderguard")
TYPED = {"hex": "0101", "hexes": "0101", "domain": "Ashford"}


@pytest.fixture
async def game(server):
    """All five systems, and Ashford with a player, a secret force, treasury and clan."""
    systems = " ".join(system.name for system in SYSTEMS)
    await server.dm.slash(server.hall, "campaign setup", scenario="The Marches", systems=systems)
    players = {}
    for name in ("Ashford", "Dunmere"):
        players[name] = server.join(name)
        await players[name].slash(server.hall, "domain found", name=name)
        await server.dm.react(server.prompt(server.desk, f"A ruler for {name}"), "✅")

    def plant(game):
        raise_force(game, ASHFORD, "Nightjars", Unit(count=7))
        move_cash(game, ASHFORD, 98_665_400, "A hoard")

    await server.arrange(plant)
    await server.dm.slash(server.desk, "dm clan", domain="Ashford", name="Cinderguard")
    sheet = await server.sheet(players["Ashford"])
    assert all(secret in sheet for secret in SECRETS)
    return players


def options_for(command, server):
    """A likely value for each required option, and Ashford wherever a domain can be named."""
    plain = {
        Option.integer: 1,
        Option.number: 1.0,
        Option.boolean: True,
        Option.user: server.dm,
        Option.channel: server.hall,
        Option.attachment: ("map.csv", b"hex,terrain\n0101,hills"),
    }
    return {
        p.display_name: p.choices[0].value
        if p.choices
        else plain.get(p.type, TYPED.get(p.display_name, "1"))
        for p in command.parameters
        if p.required or p.display_name == "domain"
    }


@pytest.mark.parametrize("who", ["stranger", "rival"])
async def test_nobody_else_can_change_or_read_a_domain(server, game, who):
    intruder = game["Dunmere"] if who == "rival" else server.join("stranger")
    commands = [c for c in server.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert len(commands) > 100

    for command in commands:
        name, options = command.qualified_name, options_for(command, server)
        before = server.state()
        reply = await intruder.slash(server.hall, name, **options)
        shown = text(reply, *reply.followups)
        for parameter in command.parameters:
            if parameter.autocomplete:
                filled = (
                    {"domain": "Ashford"}
                    if "domain" in options and parameter.display_name != "domain"
                    else {}
                )
                shown += str(
                    await intruder.autocomplete(
                        server.hall, name, parameter.display_name, "", **filled
                    )
                )

        assert reply.ephemeral, name
        assert not [secret for secret in SECRETS if secret in shown], name
        # Asking the DM to be let into a domain is anyone's right.
        if ("domain" in options or name.split()[0] in FOR_THE_DM) and name != "domain join":
            assert server.state() == before, name
            assert not reply.response.components, name
