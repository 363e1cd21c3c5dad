"""Filling in the page. Jinja escapes every value, and the page itself forbids every script."""

import io
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import cycle
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from PIL import Image

from demesne_bot.render.cards import Card
from demesne_bot.render.keepsake.chapters import chapters_of
from demesne_bot.render.keepsake.territories import Ground, YearMap
from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.render.pictures.comparison import COLOURS
from demesne_bot.render.pictures.realm_chart import draw_realm_chart
from demesne_bot.render.pictures.scene import Scene
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.chronicle.annals import Annal, annals_to_date, holders_through
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import CampaignEnd
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.views.chronicle.annals import charts_of
from demesne_rules.realm.views.chronicle.campaign_end import final_report

# Cards use no other markdown, and these rules can make no link, image or tag of a user's.
_CARDS = MarkdownIt("zero").enable(["emphasis", "escape", "newline"])
# A card's lines are items of a list, which would run together on a phone.
_CARDS.add_render_rule("softbreak", lambda *_: '</p><p class="next">')
_WEBP_QUALITY = 80


def write_page(view: World, cards: Iterable[Card], limit: int) -> bytes:
    """`view` is what everyone knows. To keep within `limit` bytes, it has fewer years' maps."""
    annals, end = annals_to_date(view), view.one(CampaignEnd)
    has_land, has_past = bool(view.all(Hex)), len(annals) > 1
    colours = _colours(view, annals) if has_land else {}
    ground = Ground(view, colours) if has_land and has_past else None
    maps = dict(_maps(ground, annals)) if ground else {}
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    has_chart = has_past and charts_of(view, annals)
    parts: dict[str, Any] = {
        "name": view.get(Charter).name,
        "calendar": view.calendar,
        "began": view.one(Clock).began,
        "week": view.week,
        "turns": counted(view.turn - 1, "turn"),
        "has_ended": end.has_come,
        "standings": end.standings and final_report(view, end.standings.placings, end.standings),
        "chapters": chapters_of(view, cards, annals),
        "opening": annals[0].week,
        "chart": draw_realm_chart(view, annals) if has_chart else None,
        "atlas": draw_map(view, colours=colours) if has_land else None,
        "ground": ground,
        "terrain": ground and _address(ground.picture()),
        "style": style,
        "style_hash": b64encode(sha256(style.encode()).digest()).decode(),
    }
    template = _environment().get_template("page.html")
    for kept in _fewer_and_fewer(list(maps)):
        chosen = {week: maps[week] for week in kept}
        page = template.render(parts, maps=chosen, left_out=len(maps) - len(kept)).encode()
        if len(page) <= limit:
            return page
    raise Refusal("This chronicle is too long for one file on Discord. /chronicle has its pages.")


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "markdown": _CARDS.render,
        "inline_markdown": _CARDS.renderInline,
        "address": _address,
        "counted": counted,
    }
    return environment


def _colours(view: World, annals: Sequence[Annal]) -> dict[DomainId, str]:
    """Those in the chart have the same colour on the maps."""
    charted = (domain for chart in charts_of(view, annals) for domain in chart.lines)
    in_chart = dict(zip(dict.fromkeys(charted), COLOURS, strict=False))
    realms = Scene(view, view.all(Hex), colours=in_chart).realms
    landless = dict(zip((domain.id for domain in view.all(Domain)), cycle(COLOURS)))
    return landless | {domain: realm.colour for domain, realm in realms.items()} | in_chart


def _maps(ground: Ground, annals: Sequence[Annal]) -> Iterator[tuple[int, YearMap]]:
    for annal, holders in zip(annals, holders_through(annals), strict=True):
        yield annal.week, ground.held_as(holders)


def _fewer_and_fewer(weeks: list[int]) -> Iterator[list[int]]:
    while weeks:
        yield weeks
        weeks = weeks[1::2]
    yield []


def _address(picture: Picture) -> str:
    file = io.BytesIO()
    Image.open(io.BytesIO(picture.png)).save(file, "WEBP", quality=_WEBP_QUALITY)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
