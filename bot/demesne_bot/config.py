"""The host's settings: `config.toml` if there is one, overridden by the environment."""

import tomllib
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from demesne_rules.core.refusal import Refusal, faults
from demesne_rules.core.text import Keyword

DEFAULT_FILE = Path("config.toml")


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DEMESNE_", env_ignore_empty=True)

    discord_token: SecretStr | None = Field(None, validation_alias="discord_token")
    database: Path = Path("demesne.db")
    backup_folder: Path | None = None
    """By default `backups`, beside the database."""
    backup_hours: int = Field(24, ge=0, le=24 * 366)
    """0 turns automatic backups off."""
    backups_kept: int = Field(14, ge=1)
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
        return Config(**{key.lower(): value for key, value in tomllib.loads(text).items()})
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        raise Refusal(f"A setting in {path} or the environment is wrong. {faults(error)}") from None
