"""`rhetora evaluate`."""

import json
from typing import Annotated, Literal

import typer

from rhetora.cli.options import Encoding, IdColumn, Jobs, Lang, ModelName, SensesFolder, TextColumn
from rhetora.cli.sides import GoldFormat, PredictedEncoding, PredictedFormat, SplitName, read_side
from rhetora.core.document import Document
from rhetora.core.errors import InputError
from rhetora.evaluation import Counts, compare, scoring, without_answers
from rhetora.evaluation.phrases import count_phrases
from rhetora.evaluation.tables import difference_table, report_tables


def _phrases(gold: Document, predicted: Document) -> dict[str, Counts]:
    """A parse does not store its phrases, so the shipped Thai model that made it finds them again."""
    if "phrases" not in gold.meta or predicted.language != "th" or not predicted.model:
        return {}
    from rhetora.thai.pipeline import ThaiPipeline

    name, *options = predicted.model.split("+")
    pipeline = ThaiPipeline(segmenter="hmm" if "hmm" in options else None)
    return {"phrases": count_phrases(gold, pipeline)} if name == pipeline.model.name else {}


def evaluate(
    gold: Annotated[
        str, typer.Argument(metavar="GOLD", help="An annotated file or folder, or GUM's folder.")
    ],
    predicted: Annotated[
        str | None,
        typer.Argument(metavar="PREDICTED", help="The analysis to score. Without it, GOLD's text is parsed."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="PATH", help="A second system's analysis, for a significance test.")
    ] = None,
    split: SplitName = None,
    given: Annotated[
        bool, typer.Option("--given", help="Give the model the gold EDUs and the relations' spans.")
    ] = False,
    parseval: Annotated[Literal["original", "marcu"], typer.Option(help="How to count nodes.")] = "original",
    details: Annotated[
        bool, typer.Option("--details", help="Add figures per relation and sense, and confusion matrices.")
    ] = False,
    to: Annotated[Literal["table", "json"], typer.Option(help="JSON always has the details.")] = "table",
    gold_format: GoldFormat = None,
    predicted_format: PredictedFormat = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    predicted_encoding: PredictedEncoding = None,
    lang: Lang = "auto",
    model: ModelName = None,
    senses: SensesFolder = None,
    jobs: Jobs = None,
) -> None:
    """Score segmentation, trees and PDTB-style relations against gold annotation."""
    if predicted is not None and (given or model or senses or lang != "auto"):
        raise InputError(
            "--given, --model, --senses and --lang are for parsing GOLD; they cannot go with PREDICTED"
        )
    wanted = read_side(
        gold, gold_format, split, encoding=encoding, text_column=text_column, id_column=id_column
    )
    rival = None if against is None else read_side(against, predicted_format, encoding=predicted_encoding)
    if predicted is None:
        from rhetora.parser import Parser

        questions = (without_answers(document, given=given) for document in wanted)
        found = list(Parser(model=model, lang=lang, senses=senses).parse_many(questions, jobs=jobs))
    else:
        found = read_side(predicted, predicted_format, encoding=predicted_encoding)
    report = scoring.evaluate(wanted, found, parseval=parseval, also=_phrases)
    differences = (
        compare(report, scoring.evaluate(wanted, rival, parseval=parseval, also=_phrases)) if rival else {}
    )
    if to == "json":
        tests = {name: difference.to_dict() for name, difference in differences.items()}
        print(json.dumps(report.to_dict() | ({"against": tests} if rival else {}), ensure_ascii=False))
        return
    print(report_tables(report, details=details))
    if rival:
        print(f"\n{difference_table(differences)}")
