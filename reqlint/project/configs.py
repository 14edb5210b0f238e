"""The config that applies to each file."""

import os
from collections.abc import Callable
from pathlib import Path

from reqlint.project.config import Config
from reqlint.project.config_file import CONFIG_NAMES, config_file_in, load_config
from reqlint.project.files import DISK, Files


class Configs:
    def __init__(
        self,
        fixed: Config | None = None,
        check: Callable[[Config], None] = lambda config: None,
        files: Files = DISK,
    ) -> None:
        """A fixed config applies everywhere; otherwise the nearest upward does.

        `check` is given each config once, and may refuse it. `files` holds the configs and
        what they name.
        """
        self._fixed, self._check, self.files = fixed, check, files
        self._by_folder: dict[str, Config] = {}
        self._term_lists: set[Path] = set()
        if fixed:
            self._accepted(fixed)

    def for_file(self, path: Path | str) -> Config:
        return self.for_folder(os.path.dirname(path))

    def for_folder(self, folder: Path | str) -> Config:
        """A search asks for every file, so folders are strings here: a `Path` is slow to make."""
        name = os.fspath(folder)
        config = self._fixed or self._by_folder.get(name)
        if config is None:
            if file := self._config_file_in(name):
                config = self._accepted(load_config(file, files=self.files))
            else:
                parent = os.path.dirname(name)
                config = self.for_folder(parent) if parent != name else Config()
            self._by_folder[name] = config
        return config

    def _config_file_in(self, folder: str) -> Path | None:
        # Nearly every folder has none, which the disk is quick to tell.
        found = (os.access(f"{folder or '.'}/{name}", os.F_OK) for name in CONFIG_NAMES)
        may_have_one = self.files is not DISK or any(found)
        return config_file_in(Path(folder), self.files) if may_have_one else None

    def forget(self, path: Path) -> bool:
        """Whether this file bears on the config. If so, the config is read again."""
        fixed_path = self._fixed.path if self._fixed else None
        if path.name not in CONFIG_NAMES and path not in (fixed_path, *self._term_lists):
            return False
        self._by_folder.clear()
        if fixed_path:
            self._fixed = self._accepted(load_config(fixed_path, files=self.files))
        return True

    def _accepted(self, config: Config) -> Config:
        if config.path:
            self._term_lists.update(config.term_lists)
            self._check(config)
        return config
