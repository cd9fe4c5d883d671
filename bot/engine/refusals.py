"""Why a request is turned down. A refusal changes nothing, and says what to do instead."""

from bot.engine.panels import Button


class Refusal(Exception):
    """The text is Markdown for the player who asked; `offer` is a way forward, such as a confirmation."""

    def __init__(self, text: str, offer: Button | None = None) -> None:
        super().__init__(text)
        self.offer = offer


class Unreadable(Refusal):
    """The input could not be understood."""


class Missed(Unreadable):
    """An umpire named a hidden unit that is not there. Even that tells of a secret."""


class Ambiguous(Refusal):
    """The input could mean more than one thing."""


class Illegal(Refusal):
    """The input was understood, and the rules forbid it."""


class Unconfirmed(Illegal):
    """Typed orders that need confirming, and are too long for a button to hold. `confirmed` would enter them."""

    def __init__(self, text: str, confirmed: str) -> None:
        super().__init__(text)
        self.confirmed = confirmed
