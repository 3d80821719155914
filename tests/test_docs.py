"""Every link of the manual, and every page that the code names, leads somewhere."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from crossmir.paths import project_file

ROOT = project_file()
PAGES = ("*.md", "docs/**/*.md", "config/*.md", "resources/*.md", "tests/released/*.md")
SOURCES = ("Makefile", "config/*.yaml", "tools/*.py", "tests/benchmarks/*.py", "workflow/**/*.*")
TEXT_SUFFIXES = {"", ".py", ".smk", ".rst", ".yaml", ".html", ".js"}


def files(patterns):
    return sorted(file for pattern in patterns for file in ROOT.glob(pattern))


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    return [link for child in inline if (link := child.attrGet("href") or child.attrGet("src"))]


def anchors(page):
    """Name each heading as GitHub does."""
    parts = tokens(page)
    headings = (parts[at + 1].content for at, token in enumerate(parts) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, start):
    """Follow a link from a page, unless it leaves the project."""
    address = urlsplit(link)
    if address.scheme:
        return True
    target = start.parent / unquote(address.path) if address.path else start
    return target.exists() and (not address.fragment or address.fragment in anchors(target))


@pytest.mark.parametrize("page", files(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_a_pages_links_work(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / urlsplit(link).path for link in links(ROOT / "README.md")}
    assert set(files(["docs/**/*.md"])) - listed == set()


def test_the_pages_that_the_code_names_exist():
    texts = (file.read_text(encoding="utf-8") for file in files(SOURCES) if file.suffix in TEXT_SUFFIXES)
    named = {link for text in texts for link in re.findall(r"(?:docs|config)/[\w/-]+\.md(?:#[\w-]+)?", text)}
    assert named
    assert [link for link in named if not leads_somewhere(link, ROOT / "README.md")] == []
