"""What the source keeps to, where import-linter cannot see."""

import ast
import re
from pathlib import Path

import pytest

from demesne_rules.campaign.systems import SYSTEMS

ROOT = Path(__file__).parent.parent
COMMAND = re.compile(r"(?<![\w/.)])/[a-z][a-z-]+")
NAMES = {system.name for system in SYSTEMS}


@pytest.fixture(scope="module")
def sources():
    paths = (path for top in ("bot", "rules", "scripts") for path in (ROOT / top).rglob("*.py"))
    return {
        path.relative_to(ROOT): list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        for path in paths
    }


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def called(node):
    function = getattr(node, "func", None)
    return getattr(function, "attr", getattr(function, "id", None))


def names_a_command(path, node):
    """Only a view or a way out may. test_docs.py holds that those commands exist."""
    is_rule = path.parts[0] == "rules" and not {"views", "ways_out.py"} & set(path.parts)
    return is_rule and is_text(node) and COMMAND.search(node.value)


def asks_for_a_system(path, node):
    """Outside its own package. Ask `has_rules_for` a subject instead, or declare a slot."""
    if called(node) not in ("plays", "require"):
        return False
    return any(is_text(name) and name.value in NAMES - set(path.parts) for name in node.args)


def multiplies_by_a_condition(_path, node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    return any(
        is_condition(one) or (is_words(one) and not isinstance(other, ast.Constant))
        for one, other in ((node.left, node.right), (node.right, node.left))
    )


def is_condition(node):
    return (
        isinstance(node, ast.Compare)
        or isinstance(getattr(node, "op", None), ast.Not | ast.And)
        or re.fullmatch(r"bool|any|all|isinstance|(is|has)_\w+", called(node) or "")
    )


def is_words(node):
    """Text longer than a character, or a list of lines or of text."""
    if isinstance(node, ast.List | ast.Tuple):
        return any(is_words(each) or called(each) in ("Line", "Section") for each in node.elts)
    return isinstance(node, ast.JoinedStr) or (is_text(node) and len(node.value) > 1)


WALLS = [names_a_command, asks_for_a_system, multiplies_by_a_condition]


@pytest.mark.parametrize("breaks", WALLS)
def test_no_source(breaks, sources):
    found = [
        f"{path}:{node.lineno}"
        for path, nodes in sources.items()
        for node in nodes
        if breaks(path, node)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "broken"),
    [
        ('Refusal(f"{name} is poor. Try /tax.")', [names_a_command]),
        ('"1/2 gp a family, and/or a goat"', []),
        ('game.plays("dominion")', [asks_for_a_system]),
        ('game.require("liege")', []),
        ('" (away)" * away', [multiplies_by_a_condition]),
        ("[line] * bool(price)", [multiplies_by_a_condition]),
        ('[Line("Price")] * priced', [multiplies_by_a_condition]),
        ("(count > 1) * 12", [multiplies_by_a_condition]),
        ("[0] * len(arms)", []),
    ],
)
def test_each_wall_sees_what_it_is_for(source, broken):
    path, nodes = Path("rules/systems/liege/rule.py"), list(ast.walk(ast.parse(source)))
    assert [wall for wall in WALLS if any(wall(path, node) for node in nodes)] == broken
