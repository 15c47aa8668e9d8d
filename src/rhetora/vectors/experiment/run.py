"""The paper's experiments (section 5), and those that led to the defaults."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from rhetora.core.errors import InputError
from rhetora.core.files import StrPath, atomic
from rhetora.core.senses import CLASSES
from rhetora.formats.inputs import Inputs
from rhetora.store.manifest import require_free
from rhetora.vectors.experiment.results import CurvePoint, Findings, write_results
from rhetora.vectors.experiment.systems import (
    BROWN,
    DEFAULT_NAME,
    ONE_HOT_NAME,
    PPMI_IDF,
    TF_IDF,
    Result,
    System,
    control_systems,
    default_system,
    paper_systems,
    variant_systems,
)
from rhetora.vectors.experiment.vocabulary import coverage, diagnose
from rhetora.vectors.senses.additional import AdditionalFeatures
from rhetora.vectors.senses.datasets import Dataset, read_splits
from rhetora.vectors.senses.encoder import PAPER_PAIRS, Vectors
from rhetora.vectors.settings import PAPER
from rhetora.vectors.space.connective_vectors import ConnectiveVectors
from rhetora.vectors.space.counting import count_samples
from rhetora.vectors.space.counts import Counts
from rhetora.vectors.space.hellinger import hellinger_pca
from rhetora.vectors.space.pretrained import read_brown, read_embeddings
from rhetora.vectors.space.word_vectors import WordVectors
from rhetora.vectors.words import words

HALVINGS = 5
HELLINGER = "H-PCA"
HELLINGER_WORDS = 100_000
HELLINGER_DIMENSIONS = (50, 100, 200)
BROWN_DEPTHS = (7, 9, None)  # of a lone file: up to 128 and 512 clusters, and all


def run_experiment(
    gold: StrPath,
    output: StrPath,
    *,
    corpus: Sequence[str] = (),
    vectors: StrPath | None = None,
    brown: Sequence[StrPath] = (),
    embeddings: Sequence[StrPath] = (),
    parses: StrPath | None = None,
    additional: AdditionalFeatures | None = None,
    jobs: int | None = 1,
    progress: Callable[[str], None] = lambda message: None,
) -> None:
    """Write `results.md`, `results.json` and the figures to the new folder `output`.

    The connective vectors come from the raw `corpus`, or else from the counts in `vectors`.
    """
    require_free(output)
    if corpus and vectors:
        raise InputError("give a corpus to mine or vectors that are already built, not both")
    splits = read_splits(gold, parses=parses)
    for name, split in splits.items():
        if missing := [sense for sense in CLASSES if sense not in split.senses]:
            raise InputError(f"{gold}: the {name} split has no example of {' or '.join(missing)}")
    others = _pretrained(brown, embeddings)
    if corpus:
        progress("mining the corpus")
    samples = (
        count_samples(_texts(corpus), halvings=HALVINGS, jobs=jobs) if corpus else [Counts.load(vectors)]
    )
    space = ConnectiveVectors().fit(samples[-1])
    if corpus:
        progress("building Hellinger PCA vectors")
        others[HELLINGER] = _hellinger(corpus, samples[-1], jobs)

    def run(system: System) -> Result:
        result = system.run(splits)
        progress(f"{result.name}: dev macro-F1 {result.best.macro_f1:.1f}")
        return result

    tokens = [word for name in ("train", "dev") for word in _tokens(splits[name])]
    findings = Findings(splits, coverage(space, others, tokens), diagnose(space.counts, tokens))
    extra = additional or AdditionalFeatures()
    _compare_as_in_paper(findings, space, others, extra, run)
    findings.variants = [run(system) for system in variant_systems(space)]
    findings.default = run(default := default_system(space))
    findings.controls = [run(_with_additional(default, findings.default, extra))]
    findings.controls += map(run, control_systems(others))
    findings.curve = list(_curve(samples, run)) if corpus else []
    with atomic(output) as scratch:
        scratch.mkdir()
        write_results(findings, scratch)


def _compare_as_in_paper(
    findings: Findings,
    space: ConnectiveVectors,
    others: Mapping[str, Sequence[Vectors]],
    extra: AdditionalFeatures,
    run: Callable[[System], Result],
) -> None:
    done = [(system, run(system)) for system in paper_systems(space, others)]
    findings.paper = [result for _, result in done]
    for families in (set(others), {TF_IDF, PPMI_IDF}):
        if rivals := [pair for pair in done if pair[0].family in families]:
            system, result = max(rivals, key=lambda pair: pair[1].best.macro_f1)
            findings.with_additional.append(run(_with_additional(system, result, extra)))


def _with_additional(system: System, result: Result, extra: AdditionalFeatures) -> System:
    chosen = [system.vectors[result.best.vectors]]
    return replace(system, vectors=chosen, options=system.options | {"additional": extra})


def _curve(samples: Sequence[Counts], run: Callable[[System], Result]) -> Iterator[CurvePoint]:
    for counts in samples:
        try:
            space = ConnectiveVectors().fit(counts)
        except InputError:  # a share of a small corpus may hold too little
            continue
        paper = System(PPMI_IDF, space.refit(**PAPER).with_dimensions(), PAPER_PAIRS)
        for system in (paper, default_system(space)):
            result = run(replace(system, family=f"{system.family}, {counts.corpus_words:,} words"))
            yield CurvePoint(system.family, counts.corpus_words, int(counts.examples.sum()), result)


def _pretrained(brown: Sequence[StrPath], embeddings: Sequence[StrPath]) -> dict[str, list[WordVectors]]:
    families: defaultdict[str, list[WordVectors]] = defaultdict(list)
    for path in brown:
        families[BROWN] += read_brown(path, depths=BROWN_DEPTHS if len(brown) == 1 else (None,))
    for given in map(str, embeddings):
        name, _, path = ("", "", given) if Path(given).exists() or "=" not in given else given.partition("=")
        name = name or Path(path).name.split(".")[0]
        if name in (ONE_HOT_NAME, BROWN, HELLINGER, TF_IDF, PPMI_IDF, DEFAULT_NAME):
            name += " (given)"
        families[name].append(read_embeddings(path))
    return dict(families)


def _hellinger(corpus: Sequence[str], counts: Counts, jobs: int | None) -> list[WordVectors]:
    vocabulary = counts.words[:HELLINGER_WORDS]
    table = hellinger_pca(_texts(corpus), vocabulary, dimensions=max(HELLINGER_DIMENSIONS), jobs=jobs)
    widths = sorted({min(width, table.width) for width in HELLINGER_DIMENSIONS})
    return [WordVectors(table.words, table.matrix[:, :width].copy()) for width in widths]


def _texts(corpus: Sequence[str]) -> Iterator[str]:
    return (document.text for document in Inputs(corpus).documents())


def _tokens(split: Dataset) -> list[str]:
    return [word for pair in split.pairs for text in (pair.arg1, pair.arg2) for word in words(text, "en")]
