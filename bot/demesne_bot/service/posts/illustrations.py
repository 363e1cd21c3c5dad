"""Drawing the pictures that posts carry."""

from collections.abc import Callable
from functools import partial

from demesne_bot.render.pictures.atlas import draw_map
from demesne_bot.render.pictures.canvas import Picture
from demesne_bot.render.pictures.realm_chart import draw_realm_chart
from demesne_bot.service.reading.viewing import on_view
from demesne_bot.service.store import Store
from demesne_bot.storage.tables.posts import Post
from demesne_rules.engine.words.reports import Illustration
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.annals import Annal


def _map(view: World, week: int) -> Picture:
    return draw_map(view)


def _chart(view: World, week: int) -> Picture:
    return draw_realm_chart(view, [annal for annal in view.all(Annal) if annal.week <= week])


_DRAWINGS: dict[Illustration, Callable[[World, int], Picture]] = {
    Illustration.MAP: _map,
    Illustration.CHART: _chart,
}
"""Each is given what the post's readers may know, and the week of its card."""


def jobs(store: Store, post: Post) -> dict[int, Callable[[], Picture]]:
    """Heavy work for each card that has a picture, by the card's number."""
    on_their_view = partial(on_view, store.database.path, post.campaign_id, post.audience)
    return {
        number: partial(on_their_view, partial(_draw, card.illustration, card.week or 0))
        for number, card in enumerate(post.body.cards)
        if card.illustration
    }


def _draw(illustration: Illustration, week: int, view: World) -> Picture:
    return _DRAWINGS[illustration](view, week)
