"""Size limits of files, whether uploaded or fetched. Anything larger is rejected, never truncated."""

from counterfoil.domain.errors import TooLarge

MIB = 1024 * 1024
MAX_FILE_BYTES = 5 * MIB
MAX_TEXT_BYTES = MIB


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        message = "The file is over 5 MiB. Split a document into parts. For an export, use `counterfoil import FILE`."
        raise TooLarge("content_too_large", message, limit_bytes=MAX_FILE_BYTES)


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise TooLarge(
            "content_too_large", "The file holds over 1 MiB of text. Split it into parts.", limit_bytes=MAX_TEXT_BYTES
        )
