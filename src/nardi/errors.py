"""What is raised for bad input. Each error is one line that names the cause."""

from nardi.i18n import Message


class NardiError(ValueError):
    """Input that cannot be used. Whatever it was offered to is left as it was."""

    def __init__(self, message: str | Message) -> None:
        super().__init__(message)

    @property
    def message(self) -> Message:
        """The cause, ready to be translated."""
        cause = self.args[0]
        return cause if isinstance(cause, Message) else Message("{cause}", cause=cause)


class RulesError(NardiError):
    """An unknown game or option, a wrong value, or options that contradict each other."""


class PositionError(NardiError):
    """A position or ID that is malformed, or impossible under the rules."""


class DiceError(NardiError):
    """Dice that are malformed, or that have run out."""


class NotationError(NardiError):
    """Text that is not a play in standard notation."""


class IllegalActionError(NardiError):
    """An action that the rules do not allow at this moment."""


class IllegalPlayError(IllegalActionError):
    """A well-formed play that the rules do not allow with these dice."""


class AmbiguousPlayError(NardiError):
    """Notation that fits more than one legal play."""


class FileError(NardiError):
    """A file that is missing, too large, or not what it should be."""


def quoted(text: object, limit: int = 40) -> str:
    """Somebody's input, made safe and short enough to stand in a one-line error."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[: limit - 1] + "…")
