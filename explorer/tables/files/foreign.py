"""Recognise the file formats that are not supported, and say how to convert each to CSV."""

import bz2
import io
import lzma
import re
import zipfile
import zlib

from explorer.errors import InputError
from explorer.locales import Message

OPENING = 2**20  # bytes that show what a file is; a block of bzip2 fits

SPSS = Message("This is an SPSS file. In SPSS, choose File > Export > CSV Data, and open that.")
STATA = Message("This is a Stata file. In Stata, run export delimited data.csv, and open that.")
SAS = Message("This is a SAS file. In SAS, run PROC EXPORT with DBMS=CSV, and open that.")
R_DATA = Message(
    "This is an R data file. Load it in R, run "
    'write.csv(data, "data.csv", row.names = FALSE), and open that.'
)
JSON = Message(
    "This is a JSON file, but not a lesson. In Excel, choose Data > Get Data > From File > "
    "From JSON, and save the table as CSV UTF-8."
)
HTML_TABLE = Message(
    "This is an HTML page with a table, whatever the file is called. Open it in Excel and save "
    "it as CSV UTF-8, or copy the table from a browser and paste it."
)
HTML_PAGE = Message(
    "This is an HTML page, not a table: a download may have saved an error or a preview. "
    "Open the link in a browser, and download the CSV file itself (on GitHub, Raw)."
)
XML = Message("This is an XML file. Open it in Excel, and save the table as CSV UTF-8.")
PDF = Message("This is a PDF file. Copy its table into a spreadsheet, and save that as CSV UTF-8.")
WORD = Message(
    "This is a document for Word or a like program. Copy its table into a spreadsheet, "
    "and save that as CSV UTF-8."
)
NUMBERS = Message("This is an Apple Numbers file. In Numbers, choose File > Export To > CSV.")


def _archive(kind: str) -> Message:
    return Message("This is a {kind} archive. Unpack it, and open the CSV file inside.", kind=kind)


_R_START = rb"RD[ABX][23]\n|[BX]\n\0\0\0[\x02\x03]|A\n[23]\n\d+\n\d+\n"
_SIGNATURES = {
    rb"\$FL[23]@\(#\)|.{40}ASCII SPSS PORT FILE": SPSS,
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\0-\x08]": STATA,
    rb"\0{12}\xc2\xea\x81[\x60\x63]|HEADER RECORD\*{7}LIB": SAS,
    _R_START: R_DATA,
    rb"%PDF-\d": PDF,
    rb"\{\\rtf": WORD,
    rb"7z\xbc\xaf\x27\x1c": _archive("7z"),
    rb"Rar!\x1a\x07": _archive("RAR"),
    rb".{257}ustar[\0 ][0 ][0\0]": _archive("tar"),
}
_COMPRESSIONS = {"gzip": rb"\x1f\x8b\x08", "bzip2": rb"BZh\d1AY&SY", "xz": rb"\xfd7zXZ\0"}

_SCALAR = rb'(?:"(?:[^"\\]|\\.)*+"|-?\d[\d.eE+-]*+|true|false|null)'
_JSON = re.compile(
    rb'[\[\s]*+\{\s*+(?:"(?:[^"\\]|\\.)*+"\s*+:|\}[\]\s]*+$)'  # an object, or a list of them
    rb"|\[\s*+\[\s*+" + _SCALAR + rb"\s*+[,\]]"  # a list of rows
    rb"|\[(?:\s*+" + _SCALAR + rb"\s*+,?)*+\s*+\]\s*+$"  # a list of values, and nothing else
)
_HTML = re.compile(
    rb"(?is)(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+"
    rb"<(?:!doctype\s+html|html|head|body|meta|title|style|script|table)[\s>](?![,;])"
    rb"|mime-version:.*?<html"
)
_HTML_TAG = re.compile(rb"(?i)<(?:h[1-6]|p|div|br|pre|center|span|tr)[\s/>]")
_LAST_TAG = re.compile(rb"(?:</[\w:.-]+|/)>\s*$")


def refuse_foreign(data: bytes) -> None:
    """Raise InputError if the file is of a format that we know, but do not read."""
    refusal = _binary(data) or _compressed(data) or _container(data) or _marked_up(data)
    if refusal:
        raise InputError(refusal)


def opening(data: bytes) -> bytes:
    """Return the start of a text, with its ASCII letters as single bytes even in UTF-16."""
    return data[:OPENING].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _binary(data: bytes) -> Message | None:
    for signature, refusal in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return refusal
    return None


def _compressed(data: bytes) -> Message | None:
    """Recognise a compressed file. R's data files are compressed too, so look inside."""
    for kind, signature in _COMPRESSIONS.items():
        if re.match(signature, data):
            return R_DATA if re.match(_R_START, _first_unpacked(data, kind)) else _archive(kind)
    return None


def _first_unpacked(data: bytes, kind: str, length: int = 32) -> bytes:
    start = data[:OPENING]
    try:
        if kind == "gzip":
            return zlib.decompressobj(wbits=31).decompress(start, length)
        if kind == "bzip2":
            return bz2.BZ2Decompressor().decompress(start, length)
        return lzma.LZMADecompressor(memlimit=2**27).decompress(start, length)
    except (zlib.error, OSError, lzma.LZMAError):
        return b""


def _container(data: bytes) -> Message | None:
    """Recognise a document or an archive in the containers that workbooks use, OLE and zip."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return WORD if "WordDocument\0".encode("utf-16-le") in data else None
    if not data.startswith(b"PK"):
        return None
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return None  # it may be a damaged workbook, which has its own message
    if "word/document.xml" in names or b"opendocument.text" in data[:100]:
        return WORD
    if "Index/Document.iwa" in names:
        return NUMBERS
    if "content.xml" in names or "[Content_Types].xml" in names:
        return None
    return None if any(name.startswith("xl/") for name in names) else _archive("zip")


def _marked_up(data: bytes) -> Message | None:
    """Recognise JSON, HTML and XML."""
    start = opening(data)
    if _JSON.match(start):
        return JSON
    # A first cell may hold a tag, but then the file does not end with one too.
    is_tagged = re.match(rb"<[A-Za-z!]", start) and _LAST_TAG.search(opening(data[-200:]))
    if _HTML.match(start) or (is_tagged and _HTML_TAG.search(start)):
        return HTML_TABLE if re.search(rb"(?i)<td[\s>]", start) else HTML_PAGE
    return XML if is_tagged or start.startswith(b"<?xml") else None
