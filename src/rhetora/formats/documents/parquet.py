"""Parquet tables, streamed: one document for each row. They need the `parquet` extra."""

from collections.abc import Iterator
from itertools import chain, islice

from rhetora.core.errors import RhetoraError, require_extra
from rhetora.formats.columns import SAMPLE_ROWS, choose_columns
from rhetora.formats.documents.rows import row_item
from rhetora.formats.items import Item
from rhetora.formats.source import Source

BATCH_ROWS = 256
BUFFER_BYTES = 1 << 20


def read(source: Source) -> Iterator[Item]:
    """Raises `InputError` if the file is damaged, or if its column of texts cannot be told."""
    try:
        require_extra("parquet", "Reading Parquet", "pyarrow")
    except RhetoraError as error:
        raise source.error(str(error)) from None
    import pyarrow
    import pyarrow.parquet

    try:
        # An open file and not its name, which the library might take for a URL.
        with source.path.open("rb") if source.path else pyarrow.BufferReader(source.data) as file:
            table = pyarrow.parquet.ParquetFile(file, buffer_size=BUFFER_BYTES, pre_buffer=False)
            batches = table.iter_batches(BATCH_ROWS, use_threads=False)
            records = (record for batch in batches for record in batch.to_pylist())
            if not (first := list(islice(records, SAMPLE_ROWS))):
                raise source.error("has no rows")
            columns = choose_columns(first, source)
            for number, record in enumerate(chain(first, records), 1):
                yield row_item(number, record, columns, source)
    except (pyarrow.ArrowException, OSError) as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise source.error(f"damaged, or not a Parquet file: {cause}") from error
