"""The one exception that users need to catch."""


class OmniXError(Exception):
    """A failure that the caller can mend. The message names the cause and the cure."""


def one_line(error: BaseException) -> str:
    """Another library's message, fit to quote inside ours."""
    return " ".join(str(error).split()) or type(error).__name__
