"""The keys of format 1, whose exports leave them out."""

import unicodedata
from collections.abc import Callable

from demesne_rules.engine.upgrades.step import Body


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _sorted(*parts: str) -> str:
    return "\n".join(sorted(parts))


_COMPOSED: dict[str, Callable[[Body], str]] = {
    "dominion.arrears": lambda body: f"{body['debtor']}\n{body.get('creditor') or ''}",
    "dominion.clan": lambda body: f"{body['domain']} {_folded(body['name'])}",
    "encounters.pending": lambda body: f"{body['domain']}/{body['topic']}",
    "liege.pact": lambda body: f"{_sorted(body['proposer'], body['partner'])}\n{body['kind']}",
    "liege.scar": lambda body: f"{body['hex']}/{body.get('witness') or ''}",
    "mandate.bond": lambda body: f"{body['tie']}\n{_sorted(body['maker'], body['other'])}",
    "mandate.leader": lambda body: f"{body['domain']}\n{_folded(body['name'])}",
    "mandate.route": lambda body: _sorted(*body["ends"]),
    "mandate.spies": lambda body: f"{body['domain']}\n{body['host']}",
    "trade-agreement": lambda body: _sorted(*body["parties"]),
}
_KEY_FIELDS = ("id", "hex", "vassal", "region", "domain")
"""Any other kind is keyed by the first of these that it has, or is the only one of its kind."""


def key_of(kind: str, body: Body) -> str:
    if kind in _COMPOSED:
        return _COMPOSED[kind](body)
    return next((body[name] for name in _KEY_FIELDS if name in body), "")
