# ruff: noqa: F811
from html.parser import HTMLParser
from itertools import product

import pytest
from browser import browser, page  # noqa: F401
from graph_samples import HOSTILE, hostile, passage, plant, stating
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from propter import Document, Event, Link
from propter.formats.plain import blanked
from propter.graph.causal import build_graph
from propter.report import page as report_page
from propter.report import views
from propter.report.arcs import arcs_html

CANVAS = "document.getElementById('canvas')._cyreg.cy"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html[html.index("<section") : html.index("</section>")])

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *(name for name, _ in attributes)}

    def handle_data(self, data):
        self.text += data


@st.composite
def documents(draw):
    pieces = st.one_of(st.sampled_from([*HOSTILE, ". A ", "\n\n"]), st.text(min_size=1))
    text = "".join(draw(st.lists(pieces, min_size=1)))
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    events = [
        Event(index, start, end, text[start:end])
        for index, (start, end) in enumerate(draw(st.lists(spans, min_size=1, max_size=6)))
    ]
    event = st.sampled_from(events)
    links = draw(st.lists(st.builds(Link, event, event, st.floats(0, 1), st.booleans())))
    return Document(text, events=events, links=links)


@given(documents(), st.integers(5, 100))
def test_arcs_show_all_of_any_text_as_text(document, width):
    parsed = Parsed(arcs_html(document, width=width))
    assert parsed.text == blanked(document.text)
    tags, attributes = {"section", "div", "span", "mark", "i"}, {"class", "style", "title"}
    assert parsed.tags <= {*tags, *attributes, "data-start"}


def test_an_empty_document_draws():
    assert Parsed(Document("")._repr_html_()).text == ""


def test_arcs_end_on_their_effects(page):
    marked = "A [2 fire] followed the [1 leak]. Next came an [3 outage]."
    page.set_content(passage(marked, "1>2 2>3")._repr_html_())

    def box(selector):
        return page.locator(selector).bounding_box()

    fire, outage = box("mark[title=fire]"), box("mark[title=outage]")
    within, arriving, lane = box("i[title^='leak → fire']"), box("i.open.to-right"), box("i.lane")
    assert within["x"] == pytest.approx(fire["x"] + fire["width"] / 2, abs=1)
    assert within["y"] + within["height"] == pytest.approx(fire["y"], abs=1)
    middle = outage["x"] + outage["width"] / 2
    assert arriving["x"] + arriving["width"] == pytest.approx(middle, abs=1)
    assert (lane["x"], lane["y"] + lane["height"]) == (arriving["x"], arriving["y"])
    assert lane["y"] == box("i.open.to-left")["y"]


@pytest.fixture
def show(page, tmp_path):
    def show(results, **options):
        requests = []
        build_graph(results, **options).save(tmp_path / "report.html")
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("#panel h2")
        assert requests == [page.url]

    return show


def click_in_picture(page, selector, point):
    """With the mouse, where Cytoscape drew it."""
    place = page.evaluate(f"selector => {CANVAS}.$(selector)[0].{point}()", selector)
    page.locator("#canvas").click(position=place)


def test_from_the_overview_to_a_node_an_edge_and_a_document(page, show):
    show(plant())
    expect(page.locator(".links .row").first).to_have_text("pump failure → outage3")
    click_in_picture(page, "node[label = 'outage']", "renderedPosition")
    expect(page.locator(".causes .row")).to_have_text(["pump failure3"])
    expect(page.locator(".effects .row")).to_have_text(["delayed deliveries1"])
    click_in_picture(page, "edge[label = 3]", "renderedMidpoint")
    expect(page.locator("figure mark.cause")).to_have_text(
        ["pump failure", "pumps failed", "pump failure"]
    )
    page.get_by_text("Open document").first.click()
    expect(page.locator("#view .chosen")).to_have_text(["failure", "outage"])
    expect(page.locator("#view i")).to_have_count(1)
    page.keyboard.press("Escape")
    page.go_back()
    expect(page.locator("#panel h2")).to_have_text("outage")


def test_search_and_the_slider(page, show):
    show(plant(), where={"site": ["Leeds", "York"]})
    expect(page.locator("#summary")).to_contain_text("5 documents where site is Leeds or York")
    page.fill("#search", "PUMPS fail")
    expect(page.locator(".results .row")).to_have_text(["pump failure4"])
    page.press("#search", "Enter")
    page.locator("#slider").fill("14")
    expect(page.locator("#level")).to_have_text("0.70")
    expect(page.locator(".effects .row")).to_have_text(["outage2"])
    page.locator("#slider").fill("20")
    page.get_by_text("Overview").click()
    expect(page.locator("#panel h2")).to_have_text("Nothing to show")


def test_users_text_stays_text_in_the_report(page, show):
    show(hostile())
    for index, text in enumerate(HOSTILE):
        page.locator(".links .row").nth(index).click()
        expect(page.locator("figure mark.cause")).to_have_text(blanked(text))
        expect(page.locator("figure mark.effect")).to_have_text("outage")
        page.get_by_text("Open document").click()
        expect(page.locator("#view .chosen").first).to_have_text(blanked(text))
        expect(page.locator("img")).to_have_count(0)
        page.keyboard.press("Escape")
        page.get_by_text("Overview").click()


def test_a_dense_graph_with_cycles_gives_a_small_overview_and_file(page, show, monkeypatch):
    monkeypatch.setattr(report_page, "MOST_EDGES", 300)
    monkeypatch.setattr(views, "VIEW_BYTES", 2000)
    pairs = product([f"fault{number}" for number in range(25)], repeat=2)
    show(stating(*pair, index, directed=index % 7 > 0) for index, pair in enumerate(pairs))
    assert 10 <= page.evaluate(f"{CANVAS}.edges().length") <= 20
    expect(page.locator("#limit")).to_have_text("This file holds the 300 strongest links.")
    page.goto(f"{page.url}#edge=299")
    expect(page.locator("figure")).to_have_count(1)
    expect(page.get_by_text("Open document")).to_have_count(0)


def test_a_long_document_opens_as_an_excerpt_around_the_link(page, show):
    filler = "Nothing of note is recorded here. " * 1000
    show([passage(f"{filler}A [1 leak] caused a [2 fire]. {filler}")])
    page.click(".links .row")
    page.get_by_text("Open document").click()
    expect(page.locator("#view .note")).to_contain_text("An excerpt")
    expect(page.locator("#view .chosen").first).to_be_in_viewport()
