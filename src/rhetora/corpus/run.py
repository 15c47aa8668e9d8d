"""One pass over the inputs: results to the sink in order, failures noted, checkpoints as it goes."""

import hashlib
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rhetora.core.errors import InputError, RhetoraError
from rhetora.corpus.journal import Checkpoint, Journal, JournalError
from rhetora.corpus.progress import ProgressBar, say
from rhetora.corpus.sinks import DeadEnd, Sink, encode, place_files
from rhetora.corpus.tasks import Outcome, killed
from rhetora.corpus.workers import WorkBatch, batched, map_batches
from rhetora.formats.inputs import Inputs
from rhetora.formats.items import Item, Pause
from rhetora.formats.json_writer import to_line
from rhetora.uses.captions import hidden_note

if TYPE_CHECKING:
    from rhetora.corpus.runner import Job

Work = Callable[[list[Item]], list[Outcome]]

CHECKPOINT_SECONDS = 0.5


class Tally(NamedTuple):
    """How many documents a job had, earlier runs included, and how many of them failed."""

    documents: int
    failed: int


class Run:
    """One run of a job. With `json_lines`, a bad document gets a line in its place."""

    def __init__(self, job: Job, inputs: Inputs, *, json_lines: bool = False) -> None:
        self.job, self.inputs, self.json_lines = job, inputs, json_lines
        self.output = job.output or "standard output"
        names = [name if name == "-" else str(Path(name).absolute()) for name in job.inputs]
        self.settings = {"input": ascii((names, job.options)), **job.settings}
        self._items = iter(self.inputs)
        self._peeked: list[Item] = []
        self._state = Checkpoint(self.settings)
        self._digest = hashlib.sha256()
        self._journal: Journal | None = None
        self._losses: set[str] = set()
        self._saved = 0
        self._saved_at = time.monotonic()
        self._save_every = CHECKPOINT_SECONDS

    def first_items(self, *, wait: bool = False) -> list[Item]:
        """Up to two items, which stay in the run. A stream is waited for only if asked."""
        while len(self._peeked) < 2 and (item := next(self._items, None)) is not None:
            if not isinstance(item, Pause):
                self._peeked.append(item)
            elif not wait:
                self._items = chain([item], self._items)
                return []
        return self._peeked

    def stream(self, work: Work, sink: Sink, *, progress: bool) -> Tally:
        try:
            self._pump(work, sink, chain(self._peeked, self._items), progress)
            if self._worth_finishing:
                sink.finish()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise RhetoraError(f"{self.output}: {error.strerror or error}") from error
        return self._conclude()

    def resumable(
        self, work: Work, journal: Journal, make_sink: Callable[[], Sink], *, error_log: Path | None
    ) -> Tally:
        self._journal = journal
        items = chain(self._peeked, self._items)
        lost = self._begin(journal, items)
        try:
            with closing(make_sink()) as sink:
                sink.start(self._state.sink)
                self._redo(lost, work, sink)
                self._save(sink)
                self._pump(work, sink, items, progress=True)
                if self._worth_finishing:
                    self._save(sink)
                    self._write_log(error_log, journal)
                    sink.finish()
        except BaseException as error:
            hint = f"; --resume goes on from document {self._saved + 1:,}"
            if isinstance(error, DeadEnd) or (isinstance(error, RhetoraError) and not self._saved):
                journal.remove()
                raise
            if isinstance(error, OSError | JournalError):
                cause = getattr(error, "strerror", None) or error
                raise RhetoraError(f"{self.output}: {cause}{hint}") from error
            if isinstance(error, RhetoraError):
                raise type(error)(f"{error}{hint}") from error
            if not isinstance(error, Exception):
                say(f"interrupted{hint}")
            raise
        journal.remove()
        return self._conclude()

    def _conclude(self) -> Tally:
        if self._state.hidden:
            say(hidden_note(self._state.hidden, "row"))
        return Tally(self._state.done, self._state.failed)

    @property
    def _worth_finishing(self) -> bool:
        """A run in which every document failed leaves an earlier output alone."""
        return self._state.failed < self._state.done or not self._state.failed

    def _begin(self, journal: Journal, items: Iterator[Item | Pause]) -> list[tuple[str, Item]]:
        """Take up the unfinished run, by passing over the documents that it did, or clear it away.

        Gives those whose files have gone, each with the name that it got.
        """
        earlier = journal.load()
        if earlier is None or not self.job.resume:
            if earlier and earlier.done and not self.job.force:
                raise InputError(
                    f"{self.output}: an unfinished run has done {earlier.done:,} documents; "
                    "add --resume to finish it, or --force to start again"
                )
            journal.clear()
            return []
        keys = {**earlier.settings, **self.settings}
        changed = [key for key in keys if earlier.settings.get(key) != self.settings.get(key)]
        names, lost = journal.lost(), []
        done = islice((item for item in items if not isinstance(item, Pause)), 0 if changed else earlier.done)
        for number, item in enumerate(done):
            self._digest.update(item.mark + b"\n")
            if number in names:
                lost.append((names[number], item))
        if changed or self._digest.hexdigest() != earlier.digest:
            raise InputError(
                f"{self.output}: cannot resume, as the unfinished run had another "
                f"{' and '.join(changed) or 'input'}; write elsewhere, or delete {journal.folder}"
            )
        self._state, self._saved = earlier, earlier.done
        for message in journal.failures():
            say(message)
        return lost

    def _redo(self, lost: list[tuple[str, Item]], work: Work, sink: Sink) -> None:
        if not lost:
            return
        say(f"{self.output}: the files of {len(lost):,} finished documents have gone, and are written again")
        batches = batched((item for _, item in lost), lambda item: item.size, self.job.batch_size)
        with closing(self._mapped(work, batches)) as done:
            outcomes = (outcome for _, own in done for outcome in own)
            for (name, _), outcome in zip(lost, outcomes, strict=True):
                if outcome.error:
                    raise RhetoraError(outcome.error)
                files = sink.files(name, outcome.result)
                place_files({path: data for path, data in files.items() if not path.exists()}, force=False)

    def _mapped(
        self, work: Work, batches: Iterator[WorkBatch[Item]]
    ) -> Generator[tuple[list[Item], list[Outcome]]]:
        return map_batches(
            work,
            batches,
            jobs=self.job.jobs,
            scheduler=self.job.scheduler,
            batch_size=self.job.batch_size,
            on_death=killed,
        )

    def _pump(self, work: Work, sink: Sink, items: Iterator[Item | Pause], progress: bool) -> None:
        positions: deque[int] = deque()  # how far the input had been read at each item in hand
        position = 0

        def weigh(item: Item) -> int:
            positions.append(self.inputs.position)
            return item.size

        done = self._mapped(work, batched(items, weigh, self.job.batch_size))
        bar = ProgressBar(self.inputs.size, wanted=progress)
        with closing(done), closing(bar):
            for batch, outcomes in self._saving_if_stopped(done, sink):
                for item, outcome in zip(batch, outcomes, strict=True):
                    self._take(item, outcome, sink)
                    position = positions.popleft()
                sink.flush()
                bar.update(position, self._state.done)
                if time.monotonic() - self._saved_at > self._save_every:
                    self._save(sink)

    def _saving_if_stopped[T](self, results: Iterator[T], sink: Sink) -> Iterator[T]:
        """A run that stops while it waits for a result is between batches, where a checkpoint is sound."""
        while True:
            try:
                result = next(results)
            except StopIteration:
                return
            except BaseException:
                self._save(sink)
                raise
            yield result

    def _take(self, item: Item, outcome: Outcome, sink: Sink) -> None:
        for message in outcome.warnings:
            say(f"warning: {message}")
        for message in outcome.losses:
            if message not in self._losses:
                self._losses.add(message)
                say(f"warning: {message}")
        error = outcome.error
        if outcome.result is not None:
            error = sink.add(self._state.done, str(outcome.id), outcome.result)
        if error:
            sink.flush()
            say(error)
            self._state.failed += 1
            if self._journal:
                self._journal.add_failure(error)
            if self.json_lines:
                line = to_line({"id": outcome.id, "file": item.file, "error": error})
                sink.add(self._state.done, str(outcome.id), encode(line))
        self._state.done += 1
        self._state.hidden += outcome.hidden
        self._digest.update(item.mark + b"\n")

    def _save(self, sink: Sink) -> None:
        """Take a checkpoint, and space them so that they cost at most a twentieth of the time."""
        if self._journal is None:
            return
        began = time.monotonic()
        self._state.sink = sink.checkpoint()
        self._state.digest = self._digest.hexdigest()
        self._journal.save(self._state)
        self._saved, self._saved_at = self._state.done, time.monotonic()
        self._save_every = max(CHECKPOINT_SECONDS, 20 * (self._saved_at - began))

    def _write_log(self, path: Path | None, journal: Journal) -> None:
        """An earlier run's log is added to, and only `--force` replaces it."""
        if path and self.job.force:
            path.unlink(missing_ok=True)
        if path and self._state.failed:
            with path.open("a", encoding="utf-8") as log:
                log.writelines(f"{message}\n" for message in journal.failures())
