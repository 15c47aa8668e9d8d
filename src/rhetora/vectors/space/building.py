"""The sum of counts that `rhetora vectors build` keeps while it runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath
from rhetora.corpus.sinks import DeadEnd
from rhetora.store.manifest import require_free
from rhetora.vectors.settings import check_settings
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.counts import Counts, RunningCounts


class Build:
    """Survives an interruption, and becomes the saved vectors. `earlier` counts are added at the end."""

    def __init__(
        self, output: StrPath, tokeniser: str, settings: Mapping[str, Any], earlier: Sequence[Counts] = ()
    ) -> None:
        check_settings(settings)
        require_free(output)
        self._output, self._tokeniser, self._settings = output, tokeniser, settings
        self._earlier = sum(earlier, RunningCounts(tokeniser).counts())
        self._total = RunningCounts(tokeniser)
        self.result: Counts | None = None

    def add(self, part: Counts) -> None:
        self._total.add(part)

    def save(self, path: Path) -> None:
        self._total.counts(ordered=False).write(path, compress=False)

    def restore(self, path: Path) -> None:
        self._total = RunningCounts(self._tokeniser)
        self._total.add(Counts.read(path))

    def finish(self) -> None:
        self._total.add(self._earlier)
        self.result = self._total.counts()
        try:
            vectors = ConnectiveVectors(**self._settings).fit(self.result)
        except InputError as error:  # resuming would end the same way, so nothing is kept for it
            raise DeadEnd(f"{self._output}: not built: {error}") from error
        vectors.save(self._output)
