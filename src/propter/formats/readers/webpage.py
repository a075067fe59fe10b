"""A web page's article, without its menus, footers and comments."""

import warnings

from propter.document import Document
from propter.errors import InputError
from propter.formats.encoding import read_text
from propter.formats.readers import Items, Source

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "SOCKS support")  # for downloads, which propter never makes
    import trafilatura

# On a short page trafilatura falls back to all of the text, menus included.
_FURNITURE = ["//nav", "//footer", "//body/header", "//body/aside", "//*[@role='navigation']"]


def read(source: Source) -> Items:
    markup = read_text(source.path)
    if "<html" not in markup.lower():  # trafilatura refuses a fragment
        markup = f"<html><body>{markup}</body></html>"
    article = trafilatura.extract(markup, include_comments=False, prune_xpath=_FURNITURE)
    if not article:
        raise InputError("the page has no article text")
    # Each line is a paragraph or heading, and only a blank line is sure to end a sentence.
    yield Document("\n\n".join(filter(None, article.splitlines())))
