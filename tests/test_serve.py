"""The service, over real connections on loopback."""

import json
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from browser import browser, page  # noqa: F401
from pages import blocks, run_blocks

from propter.errors import InputError
from propter.extraction.extractor import Extractor
from propter.formats.jsonl import to_record

httpx = pytest.importorskip("httpx")
uvicorn = pytest.importorskip("uvicorn")
create_app = pytest.importorskip("propter.integrations.http.app").create_app

STORM = {"id": "a1", "text": "The storm caused a flood."}
LIMIT = 100_000


@pytest.fixture(scope="module")
def url():
    (documented,) = blocks("serve.md", "sh")[0].splitlines()
    command = [sys.executable, "-m", *documented.split(), "--port", "0", "--max-bytes", str(LIMIT)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[-1]
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()


@pytest.fixture(scope="module")
def client(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("waited in vain")


@contextmanager
def serving(model, **options):
    server = uvicorn.Server(uvicorn.Config(create_app(model, **options), port=0, log_level="error"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        wait_until(lambda: server.started)
        port = server.servers[0].sockets[0].getsockname()[1]
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False
        ) as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()


class Held(Extractor):
    """Holds any document with an id until it is released."""

    def __init__(self, config):
        self.config, self.released, self.seen = config, threading.Event(), []

    def _extract(self, documents, threshold, workers):
        for document in documents:
            if document.id:
                self.seen.append(document.id)
                self.released.wait(30)
            yield document


def test_one_or_many_documents_get_the_extractors_results(client, url, model):
    assert url.startswith("http://127.0.0.1:")
    wanted = to_record(model.extract(STORM["text"])) | {"id": "a1"}
    assert wanted["links"]
    assert client.post("/extract", json=STORM).json() == wanted
    first, second = client.post("/extract", json=[{"text": "", "meta": {"a": 1}}, STORM]).json()
    assert (first["meta"], second) == ({"a": 1}, wanted)
    assert client.post("/extract", json=[]).json() == []


def test_given_events_and_the_threshold_are_used(client):
    document = STORM | {"events": [{"start": 0, "end": 3}, {"start": 17, "end": 18}]}
    answer = client.post("/extract?threshold=0", json=document).json()
    assert ([event["text"] for event in answer["events"]], len(answer["links"])) == (
        ["The", "a"],
        1,
    )
    assert not client.post("/extract?threshold=1", json=document).json()["links"]


def test_many_clients_each_get_their_own_answer(client, model):
    texts = [f"Storm {number} caused {'a big ' * (number % 5)}flood." for number in range(64)]
    with ThreadPoolExecutor(32) as pool:
        answers = pool.map(lambda text: client.post("/extract", json={"text": text}).json(), texts)
    assert list(answers) == [to_record(document) for document in model.extract_many(texts)]


@pytest.mark.parametrize(
    ("query", "body", "message"),
    [
        ("", b"", "not valid JSON"),
        ("", b'{"text": "\xff"}', "not valid JSON"),
        ("", b"[" * 50_000, "not valid JSON"),
        ("", b'"text"', "Expected `object`"),
        ("", b'[{"text": "a"}, {"txt": "b"}]', "document 2: .*`text`"),
        ("", b'{"text": "a", "events": [{"start": 0, "end": 9}]}', "outside the text"),
        ("?threshold=2", b'{"text": "a"}', "threshold"),
        ("?threshold=nan", b'{"text": "a"}', "threshold"),
    ],
    ids=range(8),
)
def test_malformed_requests_get_422(client, query, body, message):
    response = client.post(f"/extract{query}", content=body)
    assert response.status_code == 422
    assert re.search(message, response.json()["detail"])


def test_oversized_bodies_get_413_with_or_without_a_length(client):
    body = json.dumps(STORM).encode().ljust(LIMIT)
    assert client.post("/extract", content=body).status_code == 200
    assert client.post("/extract", content=body + b" ").status_code == 413
    assert client.post("/extract", content=iter([body, b" "])).status_code == 413


def test_a_full_queue_gets_503_while_shorter_requests_and_health_pass(model):
    held, long = Held(model.config), {"id": "long", "text": "word " * 20_000}
    with serving(held, workers=1, queue=0) as client, ThreadPoolExecutor(1) as pool:
        first = pool.submit(client.post, "/extract", json=long)
        wait_until(lambda: held.seen)
        refused = client.post("/extract", json=long)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "30")
        assert client.post("/extract", json={"text": "short"}).status_code == 200
        assert client.post("/extract", json={"text": "medium " * 2000}).status_code == 200
        assert client.get("/health").json()["status"] == "ok"
        assert not first.done()
        held.released.set()
        assert first.result().status_code == 200
        assert client.post("/extract", json=long).status_code == 200


def test_a_waiting_request_is_dropped_when_its_client_hangs_up(model):
    held = Held(model.config)
    with serving(held, workers=1, queue=1) as client, ThreadPoolExecutor(1) as pool:

        def waits():
            try:
                client.post("/extract", json={"id": "impatient", "text": "b"}, timeout=0.3)
            except httpx.ReadTimeout:
                return True

        pool.submit(client.post, "/extract", json={"id": "first", "text": "a"})
        wait_until(lambda: held.seen)
        wait_until(waits)
        wait_until(waits)  # the queue's one place is free again
        held.released.set()


@pytest.mark.parametrize("headers", [{"Host": "site.example"}, {"Origin": "http://site.example"}])
def test_without_a_token_other_sites_are_refused(client, headers):
    assert client.post("/extract", json=STORM, headers=headers).status_code == 403


def test_a_token_guards_the_model_but_not_health(model):
    with serving(model, token="secret") as client:
        for route in ("/extract", "/arcs"):
            for given, status in ((b"", 401), (b"Bearer s\xe9cret", 401), (b"Bearer secret", 200)):
                response = client.post(route, json=STORM, headers={"Authorization": given})
                assert response.status_code == status
        assert client.get("/health").status_code == 200


@pytest.mark.parametrize(
    ("host", "token"),
    [("0.0.0.0", None), ("::", None), ("", None), ("a.example", None), ("::", "")],
)
def test_another_address_needs_a_token(monkeypatch, host, token):
    from propter.cli.serve import serve

    started = []
    monkeypatch.setattr("propter.integrations.http.server.run", lambda *a: started.append(a[1]))
    monkeypatch.setattr("propter.integrations.http.app.create_app", lambda *a, **k: None)
    monkeypatch.setattr("propter.loading.load", lambda model: None)
    with pytest.raises(InputError, match="token"):
        serve(host=host, token=token)
    serve(host=host, token="secret")
    assert started == [host]


def test_schemathesis_finds_no_fault(url, tmp_path):
    pytest.importorskip("schemathesis")
    # No schema can say that offsets must fit the text, so a body that fits it may still get 422.
    (tmp_path / "schemathesis.toml").write_text(
        '[checks.positive_data_acceptance]\nexpected-statuses = ["200", "422"]\n'
    )
    options = [
        "--checks",
        "all",
        "--max-examples",
        "15",
        "--seed",
        "0",
        "--phases",
        "examples,coverage,fuzzing",
    ]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout
    assert "Tested: 3" in done.stdout


def test_the_docs_examples(url, tmp_path):
    examples = [b.replace("http://127.0.0.1:8000", url) for b in blocks("serve.md", "sh")[1:]]
    assert run_blocks(examples, "sh", tmp_path).count('"links"') == 3


def test_both_pages_work_offline_and_text_stays_text(page, url):  # noqa: F811
    outside = []
    page.route(
        lambda to: not to.startswith(url), lambda route: (outside.append(route), route.abort())
    )
    page.goto(url)
    page.fill("textarea", "The storm caused a flood.\n\n<img src=x onerror=alert(1)>")
    page.click("button")
    assert page.get_attribute("#result i", "title").startswith("storm → flood")
    assert page.locator("#result img").count() == 0
    assert "<img src=x" in page.text_content("#result section")
    page.goto(f"{url}/docs")
    page.wait_for_selector("text=/extract")
    assert not outside


def test_the_page_asks_for_the_token(browser, model):  # noqa: F811
    with serving(model, token="secret") as client, browser.new_page() as tab:
        tab.goto(str(client.base_url))
        tab.fill("textarea", STORM["text"])
        tab.click("button")
        tab.fill("#token", "secret")
        tab.click("button")
        assert "storm" in tab.text_content("#result section mark.cause")
