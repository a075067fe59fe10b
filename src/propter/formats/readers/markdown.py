"""Markdown, as the prose that it shows."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from propter.document import Document
from propter.formats.encoding import read_text
from propter.formats.readers import Items, Source

_PARSER = MarkdownIt("commonmark").enable("table")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>")


def read(source: Source) -> Items:
    markup = _FRONT_MATTER.sub("", read_text(source.path).replace("\r\n", "\n"))
    blocks = (_prose(token).strip() for token in _PARSER.parse(markup))
    yield Document("\n\n".join(filter(None, blocks)))


def _prose(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_prose, token.children or ()))
        case "text" | "code_inline" | "code_block":  # an indented block is as often a quotation
            return token.content
        case "softbreak" | "hardbreak":
            return "\n"
        case "html_inline" if token.content.lower().startswith("<br"):
            return "\n"
        case "html_block":
            return html.unescape(_TAG.sub("", token.content))
    return ""
