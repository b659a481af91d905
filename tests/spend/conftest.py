from support.database import database, server  # noqa: F401
