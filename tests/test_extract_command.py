import json
import os
import random
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from propter import Document, Event, Link
from propter.cli.terminal import show
from propter.formats.results import read_results

STORM = "The storm caused a flood."
COMMAND = [sys.executable, "-m", "propter", "extract"]
ROWS = 200

posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and devices")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def table(tmp_path_factory, run):
    """A table, and the bytes of its results from a run that nothing disturbed."""
    folder = tmp_path_factory.mktemp("table")
    (folder / "in.csv").write_text("n,text\n" + "".join(f"{n},{STORM}\n" for n in range(ROWS)))
    assert run("extract", folder / "in.csv", "-o", folder / "out.jsonl").returncode == 0
    assert sorted(os.listdir(folder)) == ["in.csv", "out.jsonl"]
    return folder / "in.csv", (folder / "out.jsonl").read_bytes()


def start(*arguments, **options):
    return subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE, **options)


def wait_for_size(process, size):
    partial = Path("out.jsonl.partial")
    while not partial.exists() or partial.stat().st_size < size:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.001)


def test_text_on_standard_input(run):
    result = json.loads(run("extract", stdin=STORM).stdout)
    triggers = {event["id"]: event["text"] for event in result["events"]}
    links = [(triggers[link["cause"]], triggers[link["effect"]]) for link in result["links"]]
    assert links == [("storm", "flood")]
    assert result["id"] == json.loads(run("extract", "-", stdin=STORM).stdout)["id"] is not None


def test_problems_are_named_and_the_rest_is_done(run):
    lines = [json.dumps({"text": STORM}), '{"text": ', json.dumps({"text": f"\0\ud800{STORM}"})]
    Path("a.jsonl").write_text("\n".join(lines))
    Path("b.txt").write_bytes(f"A title\r\n\r\n{STORM}".encode())
    finished = run("extract", "a.jsonl", "gone\x1b[2J.txt", "b.txt", "-o", "out.jsonl")
    assert finished.returncode == 1
    assert finished.stderr.splitlines() == [
        "propter: a.jsonl, line 2: not valid JSON: Expecting value at column 9",
        "propter: gone [2J.txt: No such file or directory",
        "Wrote 3 documents to out.jsonl",
    ]
    results = list(read_results("out.jsonl"))
    assert [result.id for result in results] == ["a.jsonl#1", "a.jsonl#3", "b.txt"]
    starts = {link.cause.text: link.cause.start for link in results[2].links}
    assert starts["storm"] == len("A title\r\n\r\nThe ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("data -o data/a.jsonl", "is an input"),
        ("gone.txt -o data/a.jsonl", "No such file"),
        ("data/a.jsonl -o data", "holds more than earlier results"),
        ("data -o out.csv", "writes .jsonl or .parquet"),
        ("data --resume", "add -o FILE"),
        ("data --threshold 2 -o out.jsonl", "between 0 and 1"),
    ],
)
def test_refusals_change_nothing(run, arguments, message):
    Path("data").mkdir()
    Path("data/a.jsonl").write_text(content := json.dumps({"text": STORM}))
    finished = run("extract", *arguments.split())
    assert finished.returncode == 1
    assert message in finished.stderr
    assert [str(path) for path in Path().rglob("*") if path.is_file()] == ["data/a.jsonl"]
    assert Path("data/a.jsonl").read_text() == content


def test_cuda_without_its_build_says_what_to_install(run):
    import onnxruntime

    if "CUDAExecutionProvider" in onnxruntime.get_available_providers():
        pytest.skip("the GPU build is installed")
    assert "onnxruntime-gpu" in run("extract", "--device", "cuda", stdin=STORM).stderr


def test_redirected_results_are_not_read_as_input():
    Path("a.txt").write_text(STORM)
    with open("z.jsonl", "wb") as output:
        assert subprocess.run([*COMMAND, "."], stdout=output).returncode == 0
    assert [result.id for result in read_results("z.jsonl")] == ["a.txt"]


def test_a_result_comes_before_the_input_ends():
    with start("--workers", 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in range(2):
            process.stdin.write(json.dumps({"id": number, "text": STORM}).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["id"] == number


@posix
def test_killed_at_twenty_random_moments(table, run):
    source, expected = table
    Path("out.jsonl").write_text("an earlier output")
    Path("out.jsonl").chmod(0o600)
    chance = random.Random(0)
    for size in sorted(chance.sample(range(len(expected) // 2), 20)):
        with start(source, "-o", "out.jsonl", "--resume", "--workers", 2) as process:
            if chance.random() < 0.2:
                time.sleep(chance.random() / 4)  # while it starts
            else:
                done = Path("out.jsonl.partial")
                wait_for_size(process, max(size, done.stat().st_size + 1 if done.exists() else 1))
            process.kill()
        assert Path("out.jsonl").read_text() == "an earlier output"
    finished = run("extract", source, "-o", "out.jsonl", "--resume")
    assert "Continuing after" in finished.stderr
    assert Path("out.jsonl").read_bytes() == expected
    assert os.listdir() == ["out.jsonl"]
    assert Path("out.jsonl").stat().st_mode & 0o777 == 0o600


@posix
def test_ctrl_c(table, run):
    source, expected = table
    process = start(source, "-o", "out.jsonl")
    wait_for_size(process, 1)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == b"Stopped. To continue, add --resume.\n"
    assert process.returncode == 130
    changed = run("extract", source, "-o", "out.jsonl", "--resume", "--threshold", 0.01)
    assert "another threshold" in changed.stderr
    assert run("extract", source, "-o", "out.jsonl", "--resume").returncode == 0
    assert Path("out.jsonl").read_bytes() == expected


@posix
def test_a_write_that_fails_midway_can_be_resumed(table, run):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    source, expected = table
    finished = run("extract", source, "-o", "out.jsonl", preexec_fn=limit_files)
    assert finished.stderr == "propter: out.jsonl: File too large. To continue, add --resume.\n"
    assert not Path("out.jsonl").exists()
    assert run("extract", source, "-o", "out.jsonl", "--resume").returncode == 0
    assert Path("out.jsonl").read_bytes() == expected


@posix
def test_a_full_disk_behind_standard_output(table):
    with open("/dev/full", "wb") as full:
        process = start(table[0], stdout=full)
    assert process.communicate()[1] == b"propter: No space left on device\n"
    assert process.returncode == 1


@posix
def test_a_closed_pipe_ends_the_run_quietly(table):
    with start(table[0], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_text_needs_none_of_the_heavy_readers():
    Path("a.txt").write_text(STORM)
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "a.txt"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "onnxruntime" in imported
    assert not imported & {"chardet", "docx", "pyarrow", "pypdfium2", "ray", "torch", "trafilatura"}


def test_the_terminal_shows_links_and_no_control_codes(capsys):
    storm, flood = Event("a", 4, 9, "storm"), Event("b", 19, 24, "flood")
    show([Document(f"{STORM} \x1b[2J[b]", "\x1b]0;x", [storm, flood], [Link(storm, flood, 0.9)])])
    shown = capsys.readouterr().out
    assert "storm → flood  0.90" in shown
    assert "[b]" in shown
    assert "\x1b" not in shown


@posix
def test_each_line_is_answered_before_the_next_is_sent():
    with start("--workers", 2, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in range(3):
            process.stdin.write(json.dumps({"id": number, "text": STORM}).encode() + b"\n")
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 60)[0]
            assert json.loads(process.stdout.readline())["id"] == number
    assert process.returncode == 0
