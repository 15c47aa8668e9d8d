"""`rhetora vectors`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from rhetora.cli.options import Corpus, Force, From, Jobs, corpus_command
from rhetora.core.errors import InputError
from rhetora.core.files import require_new
from rhetora.corpus.progress import say
from rhetora.vectors.settings import DEFAULT, PAPER, WEIGHTINGS

if TYPE_CHECKING:
    from rhetora.vectors.mining.miner import Miner

app = typer.Typer(
    help="Connective-based word vectors, and a classifier of implicit relations (Braud and Denis 2016).",
    no_args_is_help=True,
    add_completion=False,
)


def _option(name: str, metavar: str | None, help: str, panel: str | None = None) -> Any:
    return typer.Option(*name.split(), metavar=metavar, help=help, rich_help_panel=panel, show_default=False)


def _setting(name: str, metavar: str | None, help: str) -> Any:
    default = DEFAULT.get(name.split("/")[0].removeprefix("--").replace("-", "_"))
    return _option(
        name, metavar, help + (f" Default: {default}." if metavar and default else ""), "Weighting"
    )


NewFolder = Annotated[str, _option("--output -o", "DIR", "A new or empty folder.")]
VectorsFolder = Annotated[str | None, _option("--vectors", "DIR", "By default the shipped English vectors.")]
Connectives = Annotated[
    str | None, _option("--connectives", "FILE", "One a line, such as if..then. By default the PDTB's 100.")
]
VerbClasses = Annotated[
    str | None, _option("--verb-classes", "PATH", "VerbNet's folder, or a table.", "Additional features")
]
Polarity = Annotated[
    str | None, _option("--polarity", "PATH", "MPQA, Hu and Liu's folder, or a table.", "Additional features")
]
Inquirer = Annotated[
    str | None, _option("--inquirer", "FILE", "A table of words and their tags.", "Additional features")
]


@app.command()
@corpus_command(without=["senses"])
def build(
    corpus: Corpus,
    output: NewFolder,
    lang: Annotated[
        str,
        _option("--lang", "CODE", "The corpus's language. auto takes English and refuses the others."),
    ] = "auto",
    miner: Annotated[
        str | None, _option("--miner", "parser|DIR", "The full parser, or a folder from train-miner.")
    ] = None,
    connectives: Connectives = None,
    extend: Annotated[
        list[str] | None, _option("--extend", "DIR", "Add the counts of these vectors; en: the shipped ones.")
    ] = None,
    paper: Annotated[bool, _option("--paper", None, "Start from the paper's settings.", "Weighting")] = False,
    weighting: Annotated[str | None, _setting("--weighting", "NAME", f"{', '.join(WEIGHTINGS)}.")] = None,
    min_count: Annotated[int | None, _setting("--min-count", "N", "Rarer words get no vector.")] = None,
    smoothing: Annotated[float | None, _setting("--smoothing", "N", "Neutral counts for each word.")] = None,
    smooth_idf: Annotated[bool | None, _setting("--smooth-idf", None, "An IDF that is never 0.")] = None,
    unit: Annotated[bool | None, _setting("--unit/--no-unit", None, "Vectors of length 1.")] = None,
    dimensions: Annotated[int | None, _setting("--dimensions", "N", "Reduce by PCA.")] = None,
) -> None:
    """Mine explicit relations from raw text, and count each word with each connective."""
    from rhetora.vectors.mining.logistic_miner import LogisticMiner
    from rhetora.vectors.space.building import Build
    from rhetora.vectors.space.counting import BATCH_SIZE, Counting
    from rhetora.vectors.space.counts import Counts

    given = {"weighting": weighting, "min_count": min_count, "smoothing": smoothing, "unit": unit}
    given |= {"smooth_idf": smooth_idf, "dimensions": dimensions}
    settings = (PAPER if paper else DEFAULT) | {name: v for name, v in given.items() if v is not None}
    chosen = _miner(corpus, miner, connectives)
    if isinstance(chosen, LogisticMiner) and (dimensions or 0) > len(chosen.connectives):
        raise InputError(f"{len(chosen.connectives)} connectives cannot give {dimensions} dimensions")
    total = Build(output, chosen.tokeniser, settings, [Counts.load(folder) for folder in extend or ()])
    batch_size = BATCH_SIZE if isinstance(chosen, LogisticMiner) else BATCH_SIZE // 20
    counting = Counting(chosen, english_only=lang == "auto")
    corpus.add_up(counting, total, fingerprint=chosen.fingerprint, batch_size=batch_size)
    if counts := total.result:
        say(
            f"{output}: {counts.examples.sum():,} relations with {len(counts.connectives):,} connectives, "
            f"from {counts.corpus_words:,} words"
        )


def _miner(corpus: Corpus, name: str | None, connectives: str | None) -> Miner:
    from rhetora.vectors.mining.connectives import PDTB_CONNECTIVES, read_connectives
    from rhetora.vectors.mining.logistic_miner import LogisticMiner
    from rhetora.vectors.mining.miner import ParserMiner

    listed = read_connectives(connectives) if connectives else None
    language = "en" if corpus.lang == "auto" else corpus.lang
    if name != "parser" and language == "en" and corpus.model is None:
        return LogisticMiner(name, connectives=listed or PDTB_CONNECTIVES)
    if name not in (None, "parser"):
        raise InputError(
            f"{name}: a trained miner is for English, and cannot be used with --model or another --lang"
        )
    if language == "th" and corpus.model is None:  # the default's connectives are this far faster engine's
        corpus = replace(corpus, model="th")
    parser = corpus.parser()
    return ParserMiner(parser.parse, parser.fingerprint, language, listed)


@app.command()
def show(
    word: Annotated[list[str], typer.Argument(metavar="WORD", help="A word or a connective.")],
    vectors: VectorsFolder = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="How many of each.")] = 10,
) -> None:
    """Show a word's connectives and neighbours, or a connective's words."""
    from rhetora.cli.vectors_output import describe
    from rhetora.vectors.space.connective_vectors import ConnectiveVectors

    print(describe(ConnectiveVectors.load(vectors), " ".join(word), top))


@app.command()
def export(
    output: Annotated[str, _option("--output -o", "FILE", "Compressed if it ends in .gz.")],
    folder: Annotated[
        str | None, typer.Argument(metavar="DIR", help="By default the shipped English vectors.")
    ] = None,
    force: Force = False,
) -> None:
    """Write the vectors in word2vec's text format, which gensim and spaCy load."""
    from rhetora.vectors.space.connective_vectors import ConnectiveVectors

    require_new(output, force)
    ConnectiveVectors.load(folder).export(output)


@app.command()
def train(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="GOLD", help="GUM, a folder of PDTB-2 pipes, or files with relations."),
    ],
    output: NewFolder,
    dev: Annotated[
        list[str] | None, _option("--dev", "PATH", "To choose on. By default a fifth of the relations.")
    ] = None,
    from_format: From = None,
    vectors: VectorsFolder = None,
    level: Annotated[int, typer.Option(min=1, max=3, help="The level of the senses; 1 has four.")] = 1,
    sense: Annotated[
        list[str] | None, _option("--sense", "SENSE", "Learn only these; repeatable. By default all.")
    ] = None,
    combination: Annotated[
        Literal["concatenation", "kronecker"] | None,
        _option("--combination", None, "Of the two arguments. Default: kronecker."),
    ] = None,
    paper: Annotated[
        bool, _option("--paper", None, "The paper's vectors and pairs, from the same counts.")
    ] = False,
    calibrate: Annotated[
        bool, typer.Option(help="Give true probabilities, rather than treat all senses as equally common.")
    ] = True,
    additional: Annotated[
        bool, _option("--additional", None, "Use them; any lexicon implies it.", "Additional features")
    ] = False,
    verb_classes: VerbClasses = None,
    polarity: Polarity = None,
    inquirer: Inquirer = None,
) -> None:
    """Train a classifier of implicit relations, for the --senses option of other commands."""
    from rhetora.cli.vectors_output import describe_training
    from rhetora.core.senses import CLASSES, canonical_sense
    from rhetora.store.manifest import require_free
    from rhetora.vectors.senses.additional import AdditionalFeatures
    from rhetora.vectors.senses.classifier import SenseClassifier
    from rhetora.vectors.senses.datasets import read_training
    from rhetora.vectors.senses.encoder import PAPER_PAIRS
    from rhetora.vectors.space.connective_vectors import ConnectiveVectors

    require_free(output)
    extra = AdditionalFeatures.from_files(verb_classes=verb_classes, polarity=polarity, inquirer=inquirer)
    splits = read_training(inputs, dev or (), format=from_format, level=level)
    if wanted := [canonical_sense(name) for name in sense or ()]:
        splits = {name: split.only(wanted) for name, split in splits.items()}
    space = ConnectiveVectors.load(vectors)
    classifier = SenseClassifier(
        (space.refit(**PAPER) if paper else space).with_dimensions(),
        additional=extra if additional or verb_classes or polarity or inquirer else None,
        classes=wanted or (CLASSES if level == 1 else ()),
        calibrate=calibrate,
        **(PAPER_PAIRS if paper else {}),
    )
    classifier.combination = combination or classifier.combination
    held_out = (splits["dev"].pairs, splits["dev"].senses) if "dev" in splits else None
    classifier.fit(splits["train"].pairs, splits["train"].senses, dev=held_out).save(output)
    print(describe_training(classifier, splits.get("test")))


@app.command("train-miner")
def train_miner(
    gum: Annotated[str, typer.Argument(metavar="GUM", help="A copy of GUM.")],
    output: NewFolder,
    connectives: Connectives = None,
    features: Annotated[
        Literal["wide", "paper"], typer.Option(help="The paper's eight, or those and the nearest verbs.")
    ] = "wide",
) -> None:
    """Train the tagger and the two models that mine English, and score them."""
    from rhetora.cli.vectors_output import describe_miner
    from rhetora.formats.corpus import SPLITS
    from rhetora.store.manifest import require_free
    from rhetora.vectors.mining import miner_training
    from rhetora.vectors.mining.connectives import PDTB_CONNECTIVES, read_connectives

    require_free(output)
    listed = read_connectives(connectives) if connectives else PDTB_CONNECTIVES
    training, dev, test = (miner_training.read_tagged_gum(gum, split) for split in SPLITS)
    model = miner_training.train_miner(training, dev, connectives=listed, features=features)
    model.save(output)
    scores = {
        name: miner_training.score_miner(model, documents, connectives=listed, gold_tags=gold_tags)
        for name, documents, gold_tags in (
            ("dev", dev, False),
            ("test", test, False),
            ("test, gold tags", test, True),
        )
    }
    print(describe_miner(scores))


@app.command()
def experiment(
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="GUM, or a folder of PDTB-2 pipe files.")],
    output: NewFolder,
    corpus: Annotated[
        list[str] | None,
        _option(
            "--corpus", "INPUT", "Raw text to mine, for Hellinger PCA and the curve of corpus sizes too."
        ),
    ] = None,
    vectors: VectorsFolder = None,
    brown: Annotated[list[str] | None, _option("--brown", "FILE", "Brown clusters; repeatable.")] = None,
    embeddings: Annotated[
        list[str] | None,
        _option("--embeddings", "[NAME=]FILE", "word2vec or GloVe text. Those of one NAME differ in width."),
    ] = None,
    parses: Annotated[
        str | None,
        _option("--parses", "DIR", "A .ptb or .mrg file for each document.", "Additional features"),
    ] = None,
    verb_classes: VerbClasses = None,
    polarity: Polarity = None,
    inquirer: Inquirer = None,
    jobs: Jobs = None,
) -> None:
    """Write the paper's Tables 2 to 5, its Figure 1 and its significance tests."""
    from rhetora.vectors.experiment.run import run_experiment
    from rhetora.vectors.senses.additional import AdditionalFeatures

    extra = AdditionalFeatures.from_files(verb_classes=verb_classes, polarity=polarity, inquirer=inquirer)
    run_experiment(
        gold,
        output,
        corpus=corpus or (),
        vectors=vectors,
        brown=brown or (),
        embeddings=embeddings or (),
        parses=parses,
        additional=extra,
        jobs=jobs,
        progress=say,
    )
    say(f"wrote {output}")
