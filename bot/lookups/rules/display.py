"""A rule card as Markdown that reads on a phone."""

from bot.engine.cards import RuleTable, Ruling
from bot.engine.text import escape
from bot.lookups.rules.library import Entry

WIDEST_TABLE = 40  # characters: a phone wraps a longer line of a code block
MOST_NUMBERS = 6

_RULINGS = {"ruling": "Our ruling", "house": "Our house rule"}
_ENFORCED = {
    "bot": "The bot enforces this.",
    "partly": "The bot enforces part of this.",
    "players": "The bot does not enforce this.",
}


def card_text(entry: Entry, asked: str = "") -> str:
    """`asked` is the number by which it was found, which is never left out."""
    card = entry.card
    numbers = list(dict.fromkeys(card.numbers))
    cited = escape(", ".join(numbers))
    if len(numbers) > MOST_NUMBERS:
        cited = f"{escape(asked or numbers[0])} and {len(numbers) - 1} more"
    credit = card.credit if entry.game in card.credit else f"{card.credit}; {entry.game}"
    return "\n".join(
        [
            f"**{card.title}**" + (f" ({cited})" if cited else ""),
            card.text,
            *map(table_text, entry.tables),
            *(f"> {ruling_text(ruling)}" for ruling in card.rulings),
            *([f"*Left to the players:* {card.left_to_players}"] if card.left_to_players else []),
            f"-# {credit}. In our own words. {_ENFORCED[card.enforced]}",
        ]
    )


def ruling_text(ruling: Ruling) -> str:
    return f"*{_RULINGS[ruling.kind]}:* {ruling.text}"


def table_text(table: RuleTable) -> str:
    """In columns where they fit, and otherwise as a list, which wraps well."""
    rows = [[str(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for gap in ("  ", " "):
        lines = [gap.join(map(str.ljust, row, widths)).rstrip() for row in rows]
        if max(map(len, lines)) <= WIDEST_TABLE:
            return "\n".join([f"__{table.caption}__", "```", *lines, "```"])
    (first, *headings), *body = rows
    listed = (f"- {name}: {'; '.join(cells)}" for name, *cells in body)
    key = f"{first}: {'; '.join(headings)}".lstrip(": ")
    return "\n".join([f"__{table.caption}__ ({key})", *listed]).replace("*", r"\*")
