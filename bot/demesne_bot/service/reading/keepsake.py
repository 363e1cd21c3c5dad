"""The chronicle as a web page. It is heavy work."""

from pathlib import Path

from demesne_bot.render.keepsake.page import write_page
from demesne_bot.storage.database import read_apart
from demesne_bot.storage.tables import news, worlds
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.intake import SIZE_LIMIT


def write(database: Path, campaign_id: int) -> bytes:
    """It is the same whoever asks, so that a DM can hand it round."""
    with read_apart(database, campaign_id) as db:
        view = World(worlds.stream(db, campaign_id), RULES).seen_by(EVERYONE)
        told = news.every(db, campaign_id, EVERYONE)
    cards = (card for post in told for card in post.body.cards)
    return write_page(view, cards, SIZE_LIMIT)
