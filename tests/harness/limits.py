"""The limits of Discord that simcord does not enforce, checked on every request the bot made."""

from urllib.parse import unquote

from demesne_bot.delivery.permissions import NEEDED

STRING = 3
REAL_EMOJI = {"✅", "❌", "🎲"}


def check_limits(env):
    for request in env.http_requests:
        if request.method == "PUT" and request.path.endswith("/commands"):
            check_commands(request.json)
        elif request.method == "PUT" and "/reactions/" in request.path:
            assert unquote(request.path.split("/")[-2]) in REAL_EMOJI
        elif isinstance(request.json, dict):
            _check_body(request.json.get("data") or request.json)
    for guild in env.backend.guilds.values():
        assert len(guild.channel_ids) <= 500
    for messages in env.backend.messages.values():
        for message in messages.values():
            assert len(message.attachments) <= 10
            assert all(file["size"] <= 10 * 2**20 for file in message.attachments)
            assert NEEDED.attach_files or not message.attachments
            assert not message.mention_everyone


def check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        assert _characters(command) <= 8000, command["name"]


def _characters(option):
    assert 1 <= len(option["name"]) <= 32
    assert 1 <= len(option["description"]) <= 100, option["name"]
    assert option["description"] != "…", f"{option['name']} has no description"
    children, choices = option.get("options", []), option.get("choices", [])
    assert len(children) <= 25
    _check_choices(choices)
    if option.get("type") == STRING and not choices and "options" not in option:
        assert 1 <= option["max_length"] <= 6000, option["name"]
    own = len(option["name"]) + len(option["description"])
    chosen = sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)
    return own + chosen + sum(map(_characters, children))


def _check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= len(c["name"]) <= 100 and len(str(c["value"])) <= 100 for c in choices)


def _check_body(body):
    _check_choices(body.get("choices", []))
    assert len(str(body.get("nonce", ""))) <= 25
    assert NEEDED.embed_links or not body.get("embeds")
    if "custom_id" in body:
        assert 1 <= len(body["components"]) <= 5
        assert all(len(label["label"]) <= 45 for label in body["components"])
