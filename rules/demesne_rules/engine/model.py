"""The base of all stored state: frozen models that know their stored name."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer

from demesne_rules.engine.audience import Audience, DomainId, court

_set_values, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def with_(self, **changes: object) -> Self:
        """As `model_copy`, in half the time, since nothing here has extra or private fields."""
        old, given = self.__dict__, self.__pydantic_fields_set__
        if not given.issuperset(changes):
            if not changes.keys() <= old.keys():
                unknown = min(changes.keys() - old.keys())
                raise TypeError(f"{type(self).__name__} has no field {unknown!r}")
            given = given.union(changes)
        copy = object.__new__(type(self))
        _set_values(copy, old | changes)
        _set_given(copy, given)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy


_TAGGED: dict[str, type["Tagged"]] = {}
"""For `Packed` alone, since pydantic validates a field with no rules at hand."""


class Tagged(Frozen):
    """A model that can be read back from JSON by its tag. Tags are stored: never rename one.

    Each is listed by a system, and looked up with `Rules.kinds`.
    """

    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if tag is not None:
            if tag in _TAGGED:
                raise TypeError(f"the tag {tag!r} is taken by {_TAGGED[tag].__name__}")
            cls.tag = tag
            _TAGGED[tag] = cls

    def packed(self) -> dict[str, Any]:
        return {"tag": self.tag, **self.model_dump(mode="json")}


def _unpack(value: object) -> object:
    if not isinstance(value, dict):
        return value
    fields = dict(value)
    return _TAGGED[fields.pop("tag")].model_validate(fields)


T = TypeVar("T", bound=Tagged)
Packed = Annotated[T, BeforeValidator(_unpack), PlainSerializer(Tagged.packed)]
"""A field that holds any tagged subclass of its type."""


class Entity(Tagged):
    """One stored document. Unless a subclass says otherwise it is unique, and the DM's secret."""

    @property
    def key(self) -> str:
        return ""

    def known_to(self, viewer: Audience) -> bool:
        """Whether a viewer other than the DM may read this."""
        return False


class PublicEntity(Entity):
    def known_to(self, viewer: Audience) -> bool:
        return True


class CourtEntity(Entity):
    """State that only its own domain's court may read; one a domain unless `key` is overridden."""

    domain: DomainId

    @property
    def key(self) -> str:
        return self.domain

    def known_to(self, viewer: Audience) -> bool:
        return viewer == court(self.domain)
