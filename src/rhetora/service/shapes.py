"""What the API takes and gives. The results are the library's; their shapes here only describe them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from rhetora.core.senses import LIKELY

_TEXT = "The road was flooded, so we turned back. Nobody complained, because the inn was warm."

# The library checks records itself. These hold the places of its schemas, which `app` puts in.
_Stored: Any = create_model("DocumentRecord")
_Corrections: Any = create_model("CorrectionsRecord")
Record = Annotated[dict[str, Any], BeforeValidator(lambda value: value, _Stored)]
_Fixed = Annotated[dict[str, Any], BeforeValidator(lambda value: value, _Corrections)]
_Units = list[str | Annotated[list[int], Field(min_length=2, max_length=2)]]


def _example(**options: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [{"text": _TEXT, **options}]})


class TextRequest(BaseModel):
    model_config = _example()

    text: str | None = Field(None, description="The text. Give this or `document`.")
    document: Record | None = Field(None, description="A record, such as a result of `parse` or `read`.")
    lang: str | None = Field(None, description="An ISO 639-1 code or `auto`, if not the server's choice.")
    offsets: Literal["code-points", "utf-16"] = Field(
        "code-points", description="What offsets count, in the request and the result."
    )


class SegmentRequest(TextRequest):
    sentences: _Units | None = Field(None, description="Sentences to keep, as strings or `[start, end]`.")


class ParseRequest(SegmentRequest):
    edus: _Units | None = Field(None, description="EDUs to keep, as strings or `[start, end]`.")
    corrections: _Fixed | None = Field(
        None, description="`starts`, `joins`, `nodes`, `relations` and `removed`, for the parse to keep."
    )


class ChunkRequest(TextRequest):
    model_config = _example(max_size=10)

    max_size: int | None = Field(None, description="The cap; by default 200 words or 1,200 characters.")
    length: Literal["words", "chars"] = Field("words", description="What the cap counts.")
    context: bool = Field(False, description="Add each chunk's headings, within the cap.")
    overlap: int = Field(0, description="Open each chunk with up to this many sentences of the one before.")
    max_overlap: int | None = Field(None, description="The most that they may take; by default half the cap.")


class SummaryRequest(TextRequest):
    model_config = _example(words=10)

    words: int | None = Field(None, description="At most this many words.")
    ratio: float | None = Field(None, description="At most this share of the words, from 0 to 1.")


class CausesRequest(TextRequest):
    kind: str | list[str] | None = Field(
        None, description="`cause`, `purpose` or `condition`; by default all."
    )
    min_confidence: float = Field(LIKELY, description="Leave out those less sure than this.")


class FeaturesRequest(TextRequest):
    per: Literal["document", "sentence"] = Field("document", description="What each row describes.")


class Answer[Result](BaseModel):
    result: Result
    warnings: list[str]


class Refusal(BaseModel):
    message: str


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class SpanResult(_Open):
    start: int
    end: int
    text: str


class ChunkResult(SpanResult):
    chunk: int
    chunk_id: str
    size: int
    overlap: int
    edus: tuple[int, int]
    headings: list[str]
    context: str


class SummaryLineResult(_Open):
    text: str
    spans: list[tuple[int, int]]


class SummaryResult(_Open):
    text: str
    words: int
    lines: list[SummaryLineResult]


class CauseResult(_Open):
    kind: str
    confidence: float | None
    cause: SpanResult
    effect: SpanResult
    signal: SpanResult | None
    sentences: list[SpanResult]
    negative: bool


class CausesResult(_Open):
    causes: list[CauseResult]
    hidden: int


class DocumentAnswer(Answer[_Stored]):
    pass


class DocumentsAnswer(Answer[list[_Stored]]):
    pass


class ChunksAnswer(Answer[list[ChunkResult]]):
    pass


class SummaryAnswer(Answer[SummaryResult]):
    pass


class CausesAnswer(Answer[CausesResult]):
    pass


class FeaturesAnswer(Answer[list[dict[str, Any]]]):
    pass
