"""`rhetora serve`."""

from pathlib import Path
from typing import Annotated

import typer

from rhetora.cli.options import Encoding, IdColumn, Lang, ModelName, SensesFolder, TextColumn
from rhetora.core.errors import require_extra
from rhetora.corpus.progress import say
from rhetora.formats.source import ReadOptions

_ACCESS = "Access"


def serve(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="FOLDER", help="Documents to list, and where corrections are saved."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. By default, only this machine can connect."),
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="By default 8750, or any if that is taken."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also answer to this host name.", rich_help_panel=_ACCESS),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            help="Let this site's pages call the server, such as http://localhost:5173.",
            rich_help_panel=_ACCESS,
        ),
    ] = None,
    max_mb: Annotated[
        float, typer.Option(metavar="N", help="Refuse a larger request.", rich_help_panel=_ACCESS)
    ] = 50,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", help="Documents of a size to parse at once; one a core."),
    ] = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    lang: Lang = "auto",
    model: ModelName = None,
    senses: SensesFolder = None,
) -> None:
    """Read, correct and save analyses in the browser, and offer the library as a JSON API."""
    require_extra("serve", "rhetora serve", "fastapi", "uvicorn")
    from rhetora.parser import Parser
    from rhetora.service.app import Access, create_app, listen, run
    from rhetora.service.guard import is_loopback

    is_shared = not is_loopback(host)
    access = Access(
        hosts=[host, *(allow_host or ())],
        origins=[origin.rstrip("/").lower() for origin in allow_origin or ()],
        any_address=is_shared,
        max_megabytes=max_mb,
    )
    parser = Parser(model, lang=lang, senses=senses)
    reading = ReadOptions(encoding=encoding, text_column=text_column, id_column=id_column)
    application = create_app(folder, parser=parser, access=access, reading=reading, jobs=jobs)
    parser.load()
    with listen(host, port) as listener:
        if is_shared:
            reach = f"read and save the documents in {folder}" if folder else "use the parser"
            say(f"warning: there is no password, so anyone who can reach {host} can {reach}")
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        name = f"[{name}]" if ":" in name else name
        address = f"http://{name}:{listener.getsockname()[1]}/"
        print(f"Rhetora is at {address} and its API at {address}docs. Ctrl-C stops it.", flush=True)
        run(application, listener)
