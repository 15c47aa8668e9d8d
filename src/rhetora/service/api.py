"""The JSON API: one operation for each of the library's, whose result is that call's `to_dict()`."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from rhetora.core.corrections import Corrections
from rhetora.core.document import Document
from rhetora.core.errors import InputError, RhetoraWarning, on_warning
from rhetora.formats.items import Item, items_of
from rhetora.formats.source import ReadOptions, Source
from rhetora.parser import Parser
from rhetora.service import shapes
from rhetora.service.answers import json_answer
from rhetora.service.lanes import Lanes
from rhetora.service.offsets import Utf16, with_offsets
from rhetora.text.given import MAX_CHARACTERS

_FILE_BODY = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}
_WITH_OFFSETS = ("document", "edus", "sentences", "corrections")


def api_routes(default: Parser, lanes: Lanes) -> APIRouter:
    router = APIRouter(
        prefix="/api",
        responses={"4XX": {"model": shapes.Refusal, "description": "The request is refused."}},
        generate_unique_id_function=lambda route: route.name,
    )
    parser_for = cache(default.with_lang)

    async def answer[Asked: shapes.TextRequest](
        asked: Asked, operation: Callable[[Parser, Document, Asked], Any]
    ) -> Response:
        text = _text_of(asked)

        def result() -> Any:
            units = Utf16(text) if asked.offsets == "utf-16" else None
            own = _in_code_points(asked, units) if units else asked
            document = Document(text) if own.document is None else Document.from_dict(own.document)
            found = operation(parser_for(own.lang) if own.lang else default, document, own)
            plain = [each.to_dict() for each in found] if type(found) is list else found.to_dict()
            return with_offsets(plain, units.from_points) if units else plain

        return await lanes.run(len(text), lambda: _with_warnings(result))

    @router.post("/parse", response_model=shapes.DocumentAnswer)
    async def parse(asked: shapes.ParseRequest) -> Response:
        """The EDUs, sentences, RST tree and PDTB-style relations of a text."""
        return await answer(asked, _parse)

    @router.post("/segment", response_model=shapes.DocumentAnswer)
    async def segment(asked: shapes.SegmentRequest) -> Response:
        """The sentences and EDUs only."""
        return await answer(
            asked, lambda parser, doc, own: parser.segment(doc, sentences=_units(own.sentences))
        )

    @router.post("/chunk", response_model=shapes.ChunksAnswer)
    async def chunk(asked: shapes.ChunkRequest) -> Response:
        """The text cut into pieces for retrieval. A `document` that has a tree is not parsed again."""
        return await answer(
            asked, lambda parser, doc, own: parser.with_tree(doc, relations=False).chunks(**_options(own))
        )

    @router.post("/summarize", response_model=shapes.SummaryAnswer)
    async def summarize(asked: shapes.SummaryRequest) -> Response:
        """The best sentences that fit a length."""
        return await answer(asked, lambda parser, doc, own: parser.with_tree(doc).summary(**_options(own)))

    @router.post("/causes", response_model=shapes.CausesAnswer)
    async def causes(asked: shapes.CausesRequest) -> Response:
        """Each cause, purpose and condition, with its effect."""
        return await answer(asked, _causes)

    @router.post("/features", response_model=shapes.FeaturesAnswer)
    async def features(asked: shapes.FeaturesRequest) -> Response:
        """Numbers that describe the structure: one row for the document, or one for each sentence."""
        return await answer(asked, lambda parser, doc, own: parser.with_tree(doc).features(per=own.per))

    @router.post("/read", response_model=shapes.DocumentsAnswer, openapi_extra={"requestBody": _FILE_BODY})
    async def read(
        request: Request,
        name: Annotated[str, Query(description="The file's name, which tells its format.")] = "input",
        format: Annotated[str | None, Query(description="Its format, where the name does not tell.")] = None,
        encoding: Annotated[str | None, Query(description="By default it is detected.")] = None,
        text_column: Annotated[str | None, Query(description="The column or field with the text.")] = None,
        id_column: Annotated[str | None, Query(description="The column or field with the id.")] = None,
        offsets: Annotated[
            Literal["code-points", "utf-16"], Query(description="What offsets count.")
        ] = "code-points",
    ) -> Response:
        """The documents in a file of any readable format, unparsed. The body is the file, and the options are in the query."""  # noqa: E501
        options = ReadOptions(format=format, encoding=encoding, text_column=text_column, id_column=id_column)
        source = Source(name, content := await request.body(), options)
        return await lanes.run(
            len(content), lambda: _with_warnings(lambda: _records(source, offsets)), parses=False
        )

    return router


def _text_of(asked: shapes.TextRequest) -> str:
    text = asked.text if asked.document is None else asked.document.get("text")
    if not isinstance(text, str) or not (asked.text is None or asked.document is None):
        raise InputError('give either "text", or a "document" that has a text')
    return text


def _in_code_points[Asked: shapes.TextRequest](asked: Asked, units: Utf16) -> Asked:
    fields = {name: value for name, value in asked if name in _WITH_OFFSETS}
    return asked.model_copy(update=with_offsets(fields, units.to_points))


def _with_warnings(result: Callable[[], Any]) -> Response:
    warnings: list[RhetoraWarning] = []
    with on_warning(warnings.append):
        plain = result()
    return json_answer({"result": plain, "warnings": list(dict.fromkeys(map(str, warnings)))})


def _options(asked: shapes.TextRequest) -> dict[str, Any]:
    """The fields of one operation, which have the names of the library's options."""
    return {name: value for name, value in asked if name not in shapes.TextRequest.model_fields}


def _units(given: list[str | list[int]] | None) -> list[str | tuple[int, int]] | None:
    if given is None:
        return None
    return [unit if isinstance(unit, str) else (unit[0], unit[1]) for unit in given]


def _parse(parser: Parser, document: Document, asked: shapes.ParseRequest) -> Document:
    corrections = None if asked.corrections is None else Corrections.from_dict(asked.corrections, document)
    edus, sentences = _units(asked.edus), _units(asked.sentences)
    return parser.parse(document, edus=edus, sentences=sentences, corrections=corrections)


def _causes(parser: Parser, document: Document, asked: shapes.CausesRequest) -> Any:
    return parser.with_either_layer(document).causes(**_options(asked))


def _records(source: Source, offsets: str) -> list[dict[str, Any]]:
    """A small compressed file can hold any amount of text, and the answer must fit in memory."""
    records, size = [], 0
    for item in items_of(source):
        if isinstance(item, Item):
            document = item.load()
            size += len(document.text) + 100
            if size > 5 * MAX_CHARACTERS:
                raise source.error(f"holds over {5 * MAX_CHARACTERS:,} characters; send it in parts")
            record = document.to_dict()
            units = Utf16(document.text) if offsets == "utf-16" else None
            records.append(with_offsets(record, units.from_points) if units else record)
    return records
