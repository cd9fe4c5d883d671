"""What the referee has to say, ready for Discord but free of it."""

import hashlib
from enum import StrEnum

from pydantic import BaseModel

from bot.engine.panels import Style
from bot.engine.pictures import Picture
from bot.engine.refusals import Refusal
from bot.engine.text import clip
from bot.store.people import FORMER

LONGEST = 2000
LONGEST_CARD = 4000
MOST_OPTIONS = 25


class Route(StrEnum):
    """What a button, menu or text box is for. The values are on old messages, so they never change."""

    FIRST_GAME = "first game"
    FORGET = "forget"
    HELP = "help"
    RULE = "rule"
    SHARE_RULE = "share rule"
    PRESS = "do"
    OPEN_BOX = "type"
    TYPED = "typed"
    ORDERS = "orders"
    MAP = "map"
    WORKING = "working"
    JOIN = "join"
    START = "start"
    COMPUTER = "computer"
    SUBSTITUTE = "substitute"
    AGREE = "agree"
    REFUSE = "refuse"
    REPLAY = "replay"
    VERIFY = "verify"
    ERASE = "erase"
    UNDO = "undo"
    ADMIT = "admit"
    TAKE_BACK = "take back"
    RETYPE = "retype"
    CONFIRM = "confirm"
    RESIGN = "resign"
    SCRAP = "scrap"
    DELETE = "delete"
    REPLACE = "replace"
    OPEN_FORM = "form"
    FILLED = "filled"
    TICKED = "ticked"
    LOOK_UP = "look up"
    SAVE_FLEET = "save fleet"
    DELETE_FLEET = "delete fleet"
    NEW_GAME = "new game"
    NEW_GAME_FORM = "new game form"
    NEW_GAME_FILLED = "new game filled"
    OPTIONS_FORM = "options form"
    OPTIONS_FILLED = "options filled"
    AGAIN = "again"
    UMPIRE = "umpire"
    SHOP = "shop"
    SHOP_DESIGN = "shop design"
    BUY = "buy"
    SUBMIT_DESIGN = "submit design"
    REPORT_FORM = "report form"
    REPORT_CHANGE = "report change"
    REPORTED = "reported"
    REPORT_ANSWER = "report answer"
    DRAFT = "draft"
    DRAFT_FORM = "draft form"
    DRAFT_FILLED = "draft filled"
    UNDO_DRAFT = "undo draft"
    SAVE_DRAFT = "save draft"
    DISCARD_DRAFT = "discard draft"
    SHOW_DESIGN = "show design"
    EDIT_DESIGN = "edit design"
    EXPORT_DESIGN = "export design"
    SHARE_DESIGN = "share design"
    COPY_DESIGN = "copy design"


class Control(BaseModel, frozen=True):
    label: str
    id: str
    style: Style = "plain"
    disabled: bool = False


class Option(BaseModel, frozen=True):
    label: str
    value: str
    note: str = ""
    chosen: bool = False


class Picker(BaseModel, frozen=True):
    prompt: str
    id: str
    options: list[Option]
    several: bool = False


class Jargon(BaseModel, frozen=True):
    """Whose words a private answer uses, for a reader who has not had them explained."""

    game: str
    beside: str = ""  # what else they are reading: the reports that follow it, or the map


class Message(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    text: str
    public: bool = False
    rows: list[list[Control] | Picker] = []
    picture: Picture | None = None
    file: tuple[str, bytes] | None = None
    ping: list[int] = []  # only a post can ping; a reply never does
    silent: bool = False  # those in `ping` see it highlighted, and are not notified
    in_place: bool = False  # replaces the private message whose control was used
    aside: str = ""  # a private line that follows a public reply
    jargon: Jargon | None = None
    card: bool = False  # words, picture and controls are one layout, with room for LONGEST_CARD and 7 rows
    # A card's words under its picture. A stored report that has `card` shares it with the status.
    foot: str = ""
    alt: str | None = None  # of the map that a card already has, and that an edit keeps


class Question(BaseModel, frozen=True):
    """One field of a form. With no options, it is a line to type on."""

    label: str  # its answers come back under this
    options: list[Option] = []
    note: str = ""
    several: bool = False
    required: bool = False
    text: str = ""


class Form(BaseModel, frozen=True):
    """Up to five questions or, with none, a box to type orders in."""

    title: str
    id: str
    example: str = ""
    text: str = ""
    questions: list[Question] = []


class RefusalWithButton(Refusal):
    def __init__(self, text: str, *ways_forward: Control) -> None:
        super().__init__(text)
        self.ways_forward = list(ways_forward)


def control_id(route: Route, *details: object) -> str:
    """All that a press needs is in its id, so a button outlives a restart."""
    return "|".join(map(str, (route, *details)))


def button(label: str, route: Route, *details: object, style: Style = "plain") -> Control:
    return Control(label=label, id=control_id(route, *details), style=style)


def token(*terms: object) -> str:
    """Stands in a Confirm button for what was to be lost, so that it confirms that and nothing else."""
    return hashlib.sha256(repr(terms).encode()).hexdigest()[:16]


def confirmation(warning: str, route: Route, *details: object) -> Message:
    """For what cannot be undone."""
    return Message(text=warning, rows=[[button("Confirm", route, *details, style="danger")]])


def mention(user: int) -> str:
    return f"<@{user}>" if user > 0 else FORMER  # an alias for somebody who has been erased


def shortened(text: str, note: str, most: int = LONGEST) -> str:
    """As many whole lines as fit in one message, with `note` in place of the rest."""
    if len(text) <= most:
        return text
    room = most - len(note) - 1
    lines, _, _ = text[: room + 1].rpartition("\n")
    return f"{lines or clip(text, room)}\n{note}"
