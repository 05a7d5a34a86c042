"""Reading what was printed."""

from pypdf import PdfReader

SVG = "{http://www.w3.org/2000/svg}"


def pages(path="out.pdf"):
    return [page.extract_text() for page in PdfReader(path).pages]
