"""Settings, from the environment or a `.env` file."""

import re
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

DATA = user_data_path("fleetref", appauthor=False)
COPY_AGAIN = "Copy it again from the Bot page of your Discord application."


class HostingError(Exception):
    """The bot cannot run. The text is one line for whoever hosts it."""


def _unquoted(value: object) -> str:
    return str(value).strip().strip("\"'“”‘’<> ")


def _usable(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):  # .env reads the \f of "C:\fleetref.db" as a form feed
        raise HostingError("FLEETREF_DB has a backslash inside double quotes. Leave the quotes out.")
    return path.expanduser()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database: Annotated[Path, BeforeValidator(_unquoted), AfterValidator(_usable)] = Field(
        DATA / "fleetref.db", validation_alias="FLEETREF_DB"
    )

    def token(self) -> str:
        """Without the quotes, spaces or `Bot` that get pasted with it."""
        token = _unquoted(self.discord_token.get_secret_value()).removeprefix("Bot ")
        if not token:
            raise HostingError(
                "DISCORD_TOKEN is not set. Put the bot's token in .env, or try `fleetref table`, which needs none."
            )
        if not re.fullmatch("[!-~]+", token):
            raise HostingError(f"DISCORD_TOKEN has a space or a stray character in it. {COPY_AGAIN}")
        return token


def read_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise HostingError(".env is not UTF-8 text. Save it as UTF-8.") from None
