"""The addresses that a browser uses: the first screen, a document's page, saving and parsing again."""

from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from starlette.responses import Response

from rhetora.core.corrections import is_corrected
from rhetora.core.document import Document
from rhetora.core.errors import RhetoraWarning, on_warning
from rhetora.corpus.progress import say
from rhetora.formats.source import ReadOptions
from rhetora.parser import Parser
from rhetora.service import screens
from rhetora.service.answers import NotServedError, json_answer
from rhetora.service.desk import Desk, Opened, as_corrected
from rhetora.service.folder import Folder
from rhetora.service.lanes import Lanes
from rhetora.service.uploads import Uploads
from rhetora.views.html import Host, render

_Counted = Annotated[int, Query(ge=1, le=10**9)]


class Edited(BaseModel):
    """What a page posts: see `rhetora.views.html.Host`."""

    record: dict[str, Any]
    version: str | None = None

    @property
    def size(self) -> int:
        return len(str(self.record.get("text")))


def editing_routes(
    parser: Parser, folder: Folder | None, lanes: Lanes, reading: ReadOptions, max_megabytes: float
) -> APIRouter:
    router, uploads = APIRouter(include_in_schema=False), Uploads()

    async def run[Result](size: int, work: Callable[[], Result], *, parses: bool = False) -> Result:
        with on_warning(_to_terminal):
            return await lanes.run(size, work, parses=parses)

    def served() -> Folder:
        if folder is None:
            raise NotServedError("this server was started without a folder")
        return folder

    def page_of(opened: Opened) -> Response:
        """A stored tree is shown as it is, whichever model the server has."""
        document = opened.document
        if not (document.tree or is_corrected(document)):
            document = parser.parse(document)
        save_url = opened.target and f"/save?{urlencode({'file': opened.target})}"
        host = Host(save_url=save_url, parse_url="/reparse", version=opened.version, home_url="/")
        return screens.html_answer(render(document, host=host))

    @router.get("/")
    def home(find: str = "", show: screens.Shown = "all", page: _Counted = 1) -> Response:
        with on_warning(_to_terminal):
            listing = (
                screens.folder_listing(folder.root, folder.entries(), find, show, page) if folder else ""
            )
        return screens.home(listing, max_megabytes)

    @router.post("/uploads")
    async def hold(request: Request, name: str) -> Response:
        return json_answer({"url": f"/open?upload={uploads.add(name, await request.body())}"})

    @router.get("/open")
    async def open_document(
        file: str = "", upload: str = "", number: _Counted | None = None, page: _Counted = 1
    ) -> Response:
        source = uploads.source(upload, reading) if upload else served().source(file, reading)
        desk = Desk(source, source.name if upload else file, folder)
        size = len(source.content) if source.content is not None else served().size(file)
        if number is None and await run(size, desk.holds_several):
            choices = await run(size, lambda: desk.choices((page - 1) * screens.ROWS, screens.ROWS + 1))
            return screens.choosing(
                desk.name, {"upload": upload} if upload else {"file": file}, choices, page
            )
        opened = await run(size, lambda: desk.open(number or 1))
        return await run(len(opened.document.text), lambda: page_of(opened), parses=True)

    @router.post("/save")
    async def save(file: str, edited: Edited) -> Response:
        version = await run(
            edited.size, lambda: served().save(file, as_corrected(edited.record), edited.version)
        )
        return json_answer({"version": version})

    @router.post("/reparse")
    async def reparse(edited: Edited) -> Response:
        def work() -> Response:
            return json_answer({"record": parser.reparse(Document.from_dict(edited.record)).to_dict()})

        return await run(edited.size, work, parses=True)

    return router


def _to_terminal(warning: RhetoraWarning) -> None:
    """A page has no place for warnings."""
    say(f"warning: {warning}")
