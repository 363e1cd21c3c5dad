"""Gives `Frozen.with_` its model's fields as keywords, so that mypy refuses a misspelt one."""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, TypeInfo
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import AnyType, FunctionLike, Instance, TypeOfAny, TypeVarType, get_proper_type


def _fields(model: TypeInfo) -> list[str]:
    """Pydantic's own plugin has left them in each class's metadata."""
    return list(model.metadata.get("pydantic-mypy-metadata", {}).get("fields", {}))


def _signature(call: MethodSigContext) -> FunctionLike:
    owner = get_proper_type(call.type)
    if isinstance(owner, TypeVarType):
        owner = get_proper_type(owner.upper_bound)
    # The names in `**changes` are known only when it runs.
    if not isinstance(owner, Instance) or ARG_STAR2 in getattr(call.context, "arg_kinds", ()):
        return call.default_signature
    names = _fields(owner.type)
    return call.default_signature.copy_modified(
        arg_names=names,
        arg_kinds=[ARG_NAMED_OPT] * len(names),
        arg_types=[AnyType(TypeOfAny.special_form)] * len(names),
    )


class _WithFields(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _signature if fullname.endswith(".with_") else None


def plugin(_version: str) -> type[Plugin]:
    return _WithFields
