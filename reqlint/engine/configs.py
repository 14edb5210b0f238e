"""The config that applies to each file."""

from pathlib import Path

from reqlint.config import Config
from reqlint.engine.config_file import config_file_in, load_config


class Configs:
    def __init__(self, fixed: Config | None = None) -> None:
        """A fixed config applies everywhere; otherwise the nearest upward does."""
        self._fixed = fixed
        self._by_folder: dict[Path, Config] = {}

    def for_file(self, path: Path) -> Config:
        return self.for_folder(path.parent)

    def for_folder(self, folder: Path) -> Config:
        if self._fixed:
            return self._fixed
        if folder not in self._by_folder:
            if file := config_file_in(folder):
                self._by_folder[folder] = load_config(file)
            else:
                top = folder.parent == folder
                self._by_folder[folder] = Config() if top else self.for_folder(folder.parent)
        return self._by_folder[folder]
