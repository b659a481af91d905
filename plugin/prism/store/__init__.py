"""All SQL, the migrations and the embedded server. Results come back as frozen values."""

from prism.store.connection import connect, is_set_up
from prism.store.database import Database

__all__ = ["Database", "connect", "is_set_up"]
