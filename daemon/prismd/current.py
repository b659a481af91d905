"""The settings as the file has them now."""

from prism.config import Settings, load_settings
from prism.errors import SettingsError
from prism.paths import Paths


class CurrentSettings:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._loaded: tuple[object, Settings | str] = (object(), "")

    def get(self) -> Settings:
        """Raises `SettingsError` for as long as the file is broken: its owner may have meant `off`."""
        try:
            found = self._paths.settings_file.stat()
            stamp: object = (found.st_ino, found.st_size, found.st_ctime_ns)
        except OSError:
            stamp = None
        if stamp != self._loaded[0]:
            try:
                self._loaded = stamp, load_settings(self._paths)
            except SettingsError as error:
                self._loaded = stamp, str(error)
        if isinstance(settings := self._loaded[1], str):
            raise SettingsError(settings)
        return settings

    def if_sound(self) -> Settings | None:
        try:
            return self.get()
        except SettingsError:
            return None
