from pathlib import Path

import pytest

from bot.settings import HostingError, read_settings


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("DISCORD_TOKEN", "FLEETREF_DB"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\n\r\nFLEETREF_DB=\r\n",
        'export discord_token = "a.b-c"  # mine',
        "DISCORD_TOKEN=“a.b-c”",
        "DISCORD_TOKEN=<a.b-c>",
        "DISCORD_TOKEN=Bot a.b-c",
    ],
)
def test_a_token_is_read_as_people_paste_it(dotenv, text):
    dotenv.write_bytes(text.encode())
    assert read_settings().token() == "a.b-c"
    assert "a.b-c" not in repr(read_settings())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"DISCORD_TOKEN=", "is not set"),
        (b"DISCORD_TOKEN=secret part", "stray character"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_token_that_cannot_be_right_is_explained_and_not_quoted(dotenv, data, cause):
    dotenv.write_bytes(data)
    with pytest.raises(HostingError, match=cause) as refusal:
        read_settings().token()
    assert "secret" not in str(refusal.value)


def test_the_database_may_be_named_from_home(dotenv):
    dotenv.write_text("FLEETREF_DB=~/games.db")
    assert read_settings().database == dotenv.with_name("games.db")


@pytest.mark.parametrize("form", ["{}", "'{}'", "“{}”", "<{}>"])
def test_the_database_is_named_as_people_paste_it(dotenv, form):
    path = r"C:\new games\fleetref.db"
    dotenv.write_text(f"FLEETREF_DB={form.format(path)}", "utf-8")
    assert read_settings().database == Path(path)


def test_a_windows_path_that_double_quotes_would_garble_is_refused(dotenv):
    dotenv.write_text(r'FLEETREF_DB="C:\new games\fleetref.db"')
    with pytest.raises(HostingError, match="Leave the quotes out"):
        read_settings()
