"""Who is asking, and where."""

from dataclasses import dataclass, field


@dataclass
class Call:
    """One interaction."""

    id: int
    server: int | None
    channel: int
    user: int
    name: str = ""
    moderator: bool = False
    installed: bool = True  # not where the app is only the user's own, and so cannot post
    missing: str = ""  # the permissions that the bot lacks in this channel
    may_post: bool = True  # it can send words here, whatever else it lacks
    in_thread: bool = False
    # Its user's and any that it names, as on every server.
    names: dict[int, str] = field(default_factory=dict)
    invitation: str = ""  # the link that adds the bot to a server
    # Set by the referee:
    saved: bool = False
    stored_reply: int | None = None  # the id of a public reply's copy in the outbox
