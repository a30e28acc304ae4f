"""The errors that users see. Each message names the cause and the remedy."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager


class KGError(Exception):
    """Anything that the user can put right."""


class InputError(KGError):
    """A file that cannot be read as it is."""


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise KGError(f"There is no {name} {value!r}. Choose one of {', '.join(choices)}.")


@contextmanager
def needs_extra(extra: str, proviso: str = "") -> Iterator[None]:
    """Turn a failed import of an optional package into its install command."""
    try:
        yield
    except ImportError as error:
        raise KGError(
            f"This needs the `{extra}` extra ({error}). "
            f"In the kg-enrich folder, run `pip install '.[{extra}]'`.{proviso}"
        ) from error
