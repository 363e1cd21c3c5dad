"""The host's settings: `config.toml` if there is one, overridden by the environment."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from demesne_rules.engine.refusal import Refusal, faults
from demesne_rules.engine.tables.toml import read_toml
from demesne_rules.engine.words.text import Keyword

DEFAULT_FILE = Path("config.toml")

_BACKSLASH = (
    "Between double quotes a backslash starts a special character. "
    r"Put a Windows path in single quotes, as in 'D:\bots\realm.db'"
)


def _typed_path(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):
        raise ValueError(f"this path holds a control character. {_BACKSLASH}")
    return path


TypedPath = Annotated[Path, AfterValidator(_typed_path)]


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DEMESNE_", env_ignore_empty=True)

    discord_token: SecretStr | None = Field(None, validation_alias="discord_token")
    database: TypedPath = Path("demesne.db")
    backup_folder: TypedPath | None = None
    """By default `backups`, beside the database."""
    backup_hours: int = Field(24, ge=0, le=24 * 366)
    """0 turns automatic backups off."""
    backups_kept: int = Field(14, ge=1)
    departed_days: int | None = Field(None, ge=1, le=36_600)
    """How long a campaign is kept once its server has removed the bot. By default, for ever."""
    log_level: Keyword[Literal["debug", "info", "warning", "error"]] = "info"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def read_config(file: Path | None = None) -> Config:
    """A file that is named must exist; the default one need not."""
    path = file or DEFAULT_FILE
    try:
        text = path.read_text(encoding="utf-8-sig") if file or path.exists() else ""
        return Config(**_entries(text, path))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} must be saved as UTF-8.") from None
    except ValidationError as error:
        raise Refusal(f"A setting in {path} or the environment is wrong. {faults(error)}") from None


def _entries(text: str, path: Path) -> dict[str, Any]:
    """An entry that is left blank has its default, as an empty environment variable does."""
    try:
        entries = read_toml(text, str(path))
    except Refusal as refusal:
        # The line at fault is left out, since it may hold the token.
        cause, _, line = str(refusal).partition(" That line is: ")
        advice = f"{_BACKSLASH}." if "\\" in (line or text) else line.partition("\n")[2]
        raise Refusal(f"{cause} {advice}".strip()) from None
    return {key.lower(): value for key, value in entries.items() if str(value).strip()}
