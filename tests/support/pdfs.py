"""Small PDFs, built in the test that needs them."""

import io
import zlib

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject


def build_pdf(*pages, title=None, user_password=None, algorithm="AES-256"):
    """One page for each text. An empty `user_password` makes an encrypted file that opens without one."""
    return pdf_of_streams(*map(_drawing, pages), title=title, user_password=user_password, algorithm=algorithm)


def pdf_of_streams(*streams, title=None, user_password=None, algorithm="AES-256"):
    """One page for each stream of drawing operators."""
    writer = PdfWriter()
    font = _names(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
    for operators in streams:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = DictionaryObject(
            {NameObject("/Font"): DictionaryObject({NameObject("/F1"): font})}
        )
        contents = StreamObject()
        contents.set_data(zlib.compress(operators, 1))
        contents.update(_names(Filter="FlateDecode"))
        page.replace_contents(contents)
    if title:
        writer.add_metadata({"/Title": title})
    if user_password is not None:
        writer.encrypt(user_password, "owner", algorithm=algorithm)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def _drawing(text):
    lines = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.split("\n") if line)
    return f"BT /F1 12 Tf 14 TL 72 720 Td {lines} ET".encode()


def _names(**entries):
    return DictionaryObject({NameObject(f"/{key}"): NameObject(f"/{value}") for key, value in entries.items()})
