"""JSON answers, and which status each kind of error gets."""

from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from rhetora.core.errors import InputError, RhetoraError, lack_of_memory
from rhetora.formats.json_writer import to_line


class NotServedError(InputError):
    """An address that names no document."""


class ConflictError(InputError):
    """A file is not as it was when it was opened. Saving again with `version`, if any, replaces it."""

    def __init__(self, message: str, version: str | None = None) -> None:
        super().__init__(message)
        self.version = version


def json_answer(value: Any, status: int = 200) -> Response:
    return Response(to_line(value), status, media_type="application/json")


def refusal(status: int, message: str, version: str | None = None) -> Response:
    return json_answer({"message": message} | ({"version": version} if version else {}), status)


def explained(error: Exception) -> tuple[int, str]:
    """The status and the message for an error. That of a bug says nothing of it but its type."""
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 422, "; ".join(map(_field_fault, error.errors()[:5]))
    for kind, status in (NotServedError, 404), (ConflictError, 409), (InputError, 422), (RhetoraError, 500):
        if isinstance(error, kind):
            return status, str(error)
    if lack_of_memory(error):
        return 503, "the server ran out of memory; cut the text into shorter documents"
    return 500, f"the server failed with {type(error).__name__}; its terminal has the details"


def _field_fault(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']} at character {fault['loc'][-1]}"
    if len(fault["loc"]) == 1:
        return "the body must be a JSON object, sent with Content-Type: application/json"
    return f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}"
