"""Mining and counting a corpus on the corpus runner's workers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from zlib import crc32

from rhetora.core.document import Document
from rhetora.core.errors import InputError, LanguageError
from rhetora.corpus.workers import batched, check_jobs, map_batches
from rhetora.text.language import detect, name_of
from rhetora.uses.words import WordCounter
from rhetora.vectors.mining.logistic_miner import LogisticMiner
from rhetora.vectors.mining.miner import Miner
from rhetora.vectors.space.counts import Counts, RunningCounts, count_batch

Texts = Iterable[str | Document]

BATCH_SIZE = 600_000  # characters: the tagger's work for each distinct word is shared by a whole batch


@dataclass
class Counting:
    """What a worker does with a batch. With `english_only`, a text in another language is an error."""

    miner: Miner
    english_only: bool = False

    def __call__(self, batch: Sequence[str | Document]) -> Counts:
        texts = list(map(_text, batch))
        for language in map(detect, texts if self.english_only else ()):
            if language != "en":
                name = name_of(language)
                raise LanguageError(f"the text is in {name}: build {name} vectors with --lang {language}")
        counts = count_batch(list(self.miner.mine(texts)), self.miner.tokeniser)
        counts.corpus_words = sum(map(WordCounter(), texts))
        return counts


def count(
    texts: Texts, *, miner: Miner | None = None, jobs: int | None = 1, scheduler: str | None = None
) -> Counts:
    """Mine and count a stream of documents, by default with the shipped English miner."""
    miner = miner or LogisticMiner()
    total = RunningCounts(miner.tokeniser)
    for counts in map_texts(Counting(miner), texts, jobs=jobs, scheduler=scheduler):
        total.add(counts)
    return total.counts()


def count_samples(
    texts: Texts, *, halvings: int, miner: Miner | None = None, jobs: int | None = 1
) -> list[Counts]:
    """From one pass, the counts of nested samples of the documents, each about twice the last, up to all."""
    miner = miner or LogisticMiner()
    shares = [RunningCounts(miner.tokeniser) for _ in range(halvings + 1)]
    for parts in map_texts(partial(_count_shares, Counting(miner), halvings), texts, jobs=jobs):
        for share, counts in zip(shares, parts, strict=True):
            share.add(counts)
    total, samples = RunningCounts(miner.tokeniser), []
    for share in shares:
        total.add(share.counts())
        samples.append(total.counts())
    return samples


def _count_shares(counting: Counting, halvings: int, texts: list[str]) -> list[Counts]:
    shares: list[list[str]] = [[] for _ in range(halvings + 1)]
    for text in texts:
        shares[(crc32(text.encode(errors="replace")) % 2**halvings).bit_length()].append(text)
    return list(map(counting, shares))


def map_texts[R](
    function: Callable[[list[str]], R], texts: Texts, *, jobs: int | None = 1, scheduler: str | None = None
) -> Iterator[R]:
    """What `function` gives for each batch of the texts."""
    check_jobs(jobs)
    batches = batched(as_texts(texts), len, BATCH_SIZE)
    return (result for _, result in map_batches(function, batches, jobs=jobs, scheduler=scheduler))


def as_texts(texts: Texts) -> Iterator[str]:
    if isinstance(texts, str | Document):
        raise InputError("expected many texts, not one: put it in a list")
    return map(_text, texts)


def _text(item: str | Document) -> str:
    text = item.text if isinstance(item, Document) else item
    if not isinstance(text, str):
        raise InputError(f"expected a text or a Document, not {type(item).__name__}")
    return text
