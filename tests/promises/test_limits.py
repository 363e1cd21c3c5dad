"""The limits that the hosting page states. Those of files are tested with their readers."""

from datetime import timedelta
from unittest.mock import AsyncMock, patch

import aiohttp
import pytest
import simcord
from aiohttp import web
from aiohttp.test_utils import TestServer
from aiolimiter import AsyncLimiter

from demesne_bot.app import create_bot
from demesne_bot.service.lifecycle.campaigns import start
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.diplomacy.letters import SendLetter
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from tests.harness.realm import Realm, kingdom
from tests.harness.table import text


async def test_a_user_s_301st_action_in_five_minutes_is_refused(table, ashford):
    warning = await ashford.slash(table.hall, "domain withdraw", amount="5")
    table.bot.actions[ashford.id, table.now + timedelta(minutes=5)] += 298
    assert "turn 1" in text(await ashford.slash(table.hall, "calendar"))
    before = table.state()

    assert "too many commands" in text(await ashford.slash(table.hall, "forage"))
    assert "too many commands" in text(await ashford.click(warning.response, label="Confirm"))
    assert table.state() == before
    assert await ashford.autocomplete(table.hall, "forage", "domain", "")
    assert "turn 1" in text(await table.dm.slash(table.hall, "calendar"))
    table.now += timedelta(minutes=5, seconds=1)
    assert "Supplies found" in text(await ashford.slash(table.hall, "forage"))


async def test_text_and_numbers_past_their_limits_change_nothing(table, ashford):
    before = table.state()
    # Discord itself stops text that is too long, and the order would too.
    with pytest.raises(simcord.SetupError, match="at most 60"):
        await ashford.slash(table.hall, "declare-holiday", name="x" * 61)
    with pytest.raises(simcord.SetupError, match="at most 1500"):
        await ashford.slash(table.hall, "letter", to="Carrow", text="x" * 1501)
    with pytest.raises(Refusal, match="at most 60"):
        DeclareHoliday(name="x" * 61)
    with pytest.raises(Refusal, match="at most 1,500"):
        SendLetter(to="Carrow", words="x" * 1501)
    refused = await ashford.slash(table.hall, "domain deposit", amount="9" * 14)
    assert "the most that can be entered" in text(refused)
    assert table.state() == before


async def test_an_upload_past_its_limit_is_refused_unread(table):
    with patch("discord.Attachment.read", AsyncMock()) as read:
        reply = await table.dm.slash(
            table.hall, "campaign house-rules", file=("a.toml", b"#" * 2**19)
        )
    assert "256" in text(reply)
    read.assert_not_called()


def test_a_campaign_holds_400_domains():
    names = [f"Realm {number}" for number in range(401)]
    hexes = [{"hex": f"{n}.1", "terrain": "hills", "domain": name} for n, name in enumerate(names)]
    with pytest.raises(Refusal, match="400"):
        Realm(systems=(), hexes=hexes, domains=[{"name": name} for name in names])


async def test_a_server_holds_ten_campaigns(server):
    for number in range(10):
        await start(server.bot.store, server.guild.id, Scenario(name=f"No {number}"), None)
    assert "at most 10" in text(await server.dm.slash(server.hall, "campaign setup", name="More"))


def test_a_domain_sends_fifty_letters_a_turn():
    realm = kingdom()
    letter = SendLetter(domain="Ashford", to="Carrow", words="Well?")
    for _ in range(50):
        realm.give(letter)
    realm.refuses(letter, "at most 50")
    realm.advance()
    assert realm.give(letter).summary == "Ashford wrote to Carrow."


async def test_the_bot_s_requests_take_turns_but_its_replies_never_wait(tmp_path):
    app = web.Application()
    app.router.add_get("/{path:.*}", AsyncMock(side_effect=lambda _: web.Response()))
    trace = create_bot(tmp_path / "unused.db").http.http_trace
    async with TestServer(app) as local, aiohttp.ClientSession(trace_configs=[trace]) as session:
        with patch.object(AsyncLimiter, "acquire", AsyncMock()) as acquire:
            for path in ("channels/1/messages", "interactions/1/t/callback", "webhooks/1/t"):
                (await session.get(local.make_url(f"/api/v10/{path}"))).close()
    acquire.assert_awaited_once()
