"""Who sits on a domain's throne, and who is to follow."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import PublicEntity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.lookalikes import reads_as_written, visible
from demesne_rules.engine.words.text import NAME_LIMIT, Name, alike, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, name_of

TITLE = Slot[Callable[[World, DomainId], str]]()
"""The title that a system gives a domain's ruler, such as “Duke”."""

_FEMININE = {
    "Baron": "Baroness",
    "Viscount": "Viscountess",
    "Count": "Countess",
    "Marquis": "Marchioness",
    "Duke": "Duchess",
    "Archduke": "Archduchess",
    "Prince": "Princess",
    "Crown Prince": "Crown Princess",
    "King": "Queen",
    "Emperor": "Empress",
    "Your Lordship": "Your Ladyship",
}
_OTHER_TITLES = {"Lord": "Lady", "Sir": "Dame", "Margrave": "Margravine", "Earl": "Countess"}
_TYPED = tuple(each for pair in (*_FEMININE.items(), *_OTHER_TITLES.items()) for each in pair)
_OF_WOMEN = _TYPED[1::2]


class Ruler(PublicEntity, tag="ruler"):
    """The character, and not the player. A domain has none until somebody is named."""

    domain: DomainId
    name: Name | None = None
    heir: Name | None = None

    @property
    def key(self) -> str:
        return self.domain


def seat_of(world: World, domain: DomainId) -> Ruler:
    return world.find(Ruler, domain) or Ruler(domain=domain)


def ruler_name(world: World, domain: DomainId) -> str:
    """As a post names them: “Duke Aldous of Carrow”, or else “the Duke of Carrow”.

    Where no rules give titles, “Aldous of Carrow” or “the ruler of Carrow”.
    """
    land = name_of(world, domain)
    person = titled_name(world, domain) or f"the {_title_of(world, domain) or 'ruler'}"
    return person if folded(person).endswith(folded(f"of {land}")) else f"{person} of {land}"


def titled_name(world: World, domain: DomainId) -> str:
    """“Duke Aldous”, or nothing if unnamed. A typed title gives way to the one that is held."""
    name, held = seat_of(world, domain).name, _title_of(world, domain)
    if not name or not held:
        return name or ""
    return f"{as_styled(world, domain, held)} {_split_title(name)[1]}"


def as_styled(world: World, domain: DomainId, style: str) -> str:
    """A title or form of address, feminine if the ruler's name was typed with such a title."""
    typed, _ = _split_title(seat_of(world, domain).name or "")
    return _FEMININE.get(style, style) if typed in _OF_WOMEN else style


def with_her_title(name: str, title: str) -> str:
    """Only a title tells that a name is a woman's, so one given apart is joined to it."""
    found = next((each for each in _OF_WOMEN if alike(each, title)), None)
    styled = f"{found} {name}"
    return styled if found and not _split_title(name)[0] and len(styled) <= NAME_LIMIT else name


def spokesman(world: World, domain: DomainId) -> str:
    """Whoever acts for a domain in a sentence: its ruler if they have a name, or else itself."""
    return ruler_name(world, domain) if seat_of(world, domain).name else name_of(world, domain)


def _title_of(world: World, domain: DomainId) -> str:
    return next((title(world, domain) for title in world.provided(TITLE)), "")


@lru_cache(maxsize=1024)
def _split_title(name: str) -> tuple[str, str]:
    words = visible(name).split()
    for title in _TYPED:
        length = title.count(" ") + 1
        if words[length:] and alike(" ".join(words[:length]), title):
            return title, " ".join(words[length:])
    return "", name


def bare_name(name: str, land: str = "") -> str:
    """What tells one person from another: the name without any titles, or their own land's name."""
    title, name = _split_title(name)
    while title:
        title, name = _split_title(name)
    words, ending = name.split(), f"of {land}".split()
    if words[: -len(ending)] and alike(" ".join(words[-len(ending) :]), " ".join(ending)):
        return " ".join(words[: -len(ending)]).rstrip(",")
    return name


def names_in_use(world: World) -> Iterator[tuple[str, DomainId]]:
    """The bare name of every ruler and heir."""
    for ruler in world.all(Ruler):
        for name in filter(None, (ruler.name, ruler.heir)):
            yield bare_name(name, name_of(world, ruler.domain)), ruler.domain


def objection(world: World, land: str, name: str) -> str:
    """Why nobody in the domain called `land` may take this name, if they may not."""
    if not reads_as_written(name):
        return "Invisible characters hide or reorder that name. Type it out afresh."
    bare, own = bare_name(name, land), called(world, land)
    for used, domain in names_in_use(world):
        other = world.get(Domain, domain)
        # One character may rule two domains of one player's.
        is_own = own is not None and (other == own or set(other.players) & set(own.players))
        if alike(used, bare) and not is_own:
            return f"The ruler or the heir of {other.name} is called {used}. Choose another name."
    claims = [bare, *_lands_in(bare)]
    for each in world.all(Domain):
        if not alike(each.name, land) and any(alike(each.name, claim) for claim in claims):
            return f"That name would pass for the ruler of {each.name}. Choose another."
    return ""


def _lands_in(name: str) -> Iterator[str]:
    """Each run of words that follows an “of”."""
    words = [word.strip(",;:()") for word in visible(name).split()]
    for at, word in enumerate(words):
        if alike(word, "of"):
            yield from (" ".join(words[at + 1 : end + 1]) for end in range(at + 1, len(words)))


def check_name(world: World, land: str, name: str) -> None:
    if cause := objection(world, land, name):
        raise Refusal(cause)


def name_if_free(game: Game, domain: DomainId, name: str) -> None:
    """For a name that was chosen a while ago. One that has since been taken holds nothing up."""
    ruler, land = seat_of(game, domain), name_of(game, domain)
    is_heir = ruler.heir is not None and alike(bare_name(ruler.heir, land), bare_name(name, land))
    if not objection(game, land, name):
        game.put(ruler.with_(name=name, heir=None if is_heir else ruler.heir))
