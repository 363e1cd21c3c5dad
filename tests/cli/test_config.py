from pathlib import Path

import pytest

from demesne_bot.config import Config, read_config
from demesne_rules.engine.refusal import Refusal


def read(contents):
    Path("config.toml").write_text(contents, encoding="utf-8")
    return read_config()


@pytest.mark.parametrize("blank", ["", "  "])
def test_a_blank_entry_has_its_default(blank):
    assert read("\n".join(f'{key} = "{blank}"' for key in Config.model_fields)) == Config()


@pytest.mark.parametrize("key", ["database", "backup_folder"])
@pytest.mark.parametrize("path", [r"D:\bots\realm.db", r"C:\Users\sam", r"data\new", "D:\\"])
def test_a_windows_path_needs_single_quotes(key, path):
    with pytest.raises(Refusal, match=r"backslash.*single quotes"):
        read(f'{key} = "{path}"')
    assert getattr(read(f"{key} = '{path}'"), key) == Path(path)


def test_a_refusal_names_a_curly_quote_and_never_shows_the_token():
    with pytest.raises(Refusal, match="curly quotation mark") as refusal:
        read("discord_token = “hunter2”")
    assert "hunter2" not in str(refusal.value)
