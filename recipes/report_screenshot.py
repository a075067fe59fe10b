"""Retake docs/images/report.png and report-document.png.

    propter extract articles.jsonl -o results.jsonl
    python recipes/report_screenshot.py results.jsonl

The pictures show the wikipedia-events articles. Needs Playwright, and Chromium on PATH.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from propter.graph.causal import build_graph

IMAGES = Path(__file__).parent.parent / "docs" / "images"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder) / "report.html"
        build_graph(sys.argv[1]).save(report)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1360, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        page.locator(".links .row", has_text="→ flood").first.click()
        page.wait_for_selector("figure")
        page.wait_for_timeout(1000)  # the canvas is painted a little later
        page.screenshot(path=IMAGES / "report.png")
        page.get_by_text("Open document").first.click()
        page.wait_for_selector("#view .chosen")
        page.locator("#reader").screenshot(path=IMAGES / "report-document.png")
