import re

import pytest
from pages import ROOT, blocks, run_blocks


def test_the_readme_examples_run(tmp_path):
    assert "earthquake tsunami" in run_blocks(blocks("../README.md", "python"), "python", tmp_path)
    commands = [block for block in blocks("../README.md", "sh") if "run.py" not in block]
    assert "outage" in run_blocks(commands, "sh", tmp_path)
    assert (tmp_path / "report.html").exists()


def test_the_format_page_example_runs(tmp_path):
    assert "pump failure -> outage" in run_blocks(blocks("format.md", "python"), "python", tmp_path)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
