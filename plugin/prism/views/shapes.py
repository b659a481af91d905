"""JSON that commands share."""

from msgspec.structs import asdict

from prism.store.rows import SessionRow

Shape = dict[str, object]


def session(row: SessionRow) -> Shape:
    """Without its `reasons`, which are large."""
    return {key: value for key, value in asdict(row).items() if key != "reasons"}
