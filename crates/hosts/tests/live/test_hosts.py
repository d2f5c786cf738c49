"""After `jsonfit init`, what reaches the model from each real host. Run `cargo xtask hosts`."""

import json
import os
import re
from pathlib import Path

import pytest
from hosts import HOME, HOSTS, PROGRAMS, PROJECT, run, start_afresh, write
from model import Call
from recorder import Recorder
from server import SECRET

COMMAND = Path(os.environ["JSONFIT_BIN"])
LARGE = 11000
TITLE = re.compile(r"# jsonfit ([0-9a-f]{16})")


@pytest.fixture(params=HOSTS, ids=lambda host: host.name)
def host(request):
    start_afresh(request.param)
    (PROGRAMS / "jsonfit").symlink_to(COMMAND)
    return request.param


def files() -> dict[Path, bytes | None]:
    paths = [*HOME.rglob("*"), *PROJECT.rglob("*")]
    return {path: path.read_bytes() if path.is_file() else None for path in paths}


def ref_of_view(result: str) -> str:
    """Checks that a result is the view of the large output."""
    assert SECRET not in result and len(result) < 20_000, result[:500]
    title = TITLE.search(result)
    assert title and "the disk is full" in result, result[:2000]
    assert "job-4321x" not in result
    return title[1]


def test_results_are_fitted_and_redacted_and_writes_are_guarded(host):
    write(PROJECT / "app.env", f"PORT=80\nAPI_TOKEN={SECRET}\n")
    run("jsonfit", "init", host.name)
    recorder = Recorder(COMMAND)
    step = recorder.step

    def script():
        # Codex gives its hook only the ends of a long output, so its agent is told to say this.
        lead = "jsonfit run -- " if host.name == "codex" else ""
        result = yield step("large", host.shell(f"{lead}python3 server.py {LARGE} 0"))
        fetch = f"jsonfit get {ref_of_view(result)} '.jobs[4321]'"
        assert "job-4321x" in (yield step("fetch", host.shell(fetch)))

        result = yield step("small", host.shell("python3 server.py 2 0"))
        assert '"token": "[REDACTED]"' in result and not TITLE.search(result)
        assert "plain" in (yield step("plain", host.shell("echo plain")))

        yield from host.find_tools()
        result = yield step("mcp-large", Call("jobs", {"count": LARGE}))
        fetch = f"jsonfit get {ref_of_view(result)} '.jobs[4321]'"
        assert "job-4321x" in (yield step("fetch", host.shell(fetch)))
        assert '"token": "[REDACTED]"' in (yield step("mcp-small", Call("jobs", {"count": 2})))

        masked = "PORT=81\nAPI_TOKEN=[REDACTED]\n"
        yield from host.read_before_writing(PROJECT / "app.env")
        assert "jsonfit stopped" in (
            yield step("overwrite", host.save(PROJECT / "app.env", masked))
        )
        yield step("create", host.save(PROJECT / "example.env", masked))

        failing = f"python3 server.py {LARGE} 3"
        result = yield step("failing", host.shell(failing))
        if host.name == "claude-code":
            # If this stops being so, the notes of `init` and the manual must change.
            assert SECRET in result and not TITLE.search(result)
        elif host.name == "codex":
            assert SECRET not in result and TITLE.search(result) and "dropped the middle" in result
        else:
            ref_of_view(result)
        assert re.search("Exit code:? 3", result, re.IGNORECASE) or host.name == "opencode"
        ref_of_view((yield step("failing-run", host.shell(f"jsonfit run -- {failing}"))))

    requests = [json.dumps(request) for request in host.play(script())]
    assert any("query it instead" in request for request in requests[:2])
    # Claude Code's own reading tool is left alone, and must be used before a write.
    unread = [request for request in requests if "PORT=80" not in request]
    assert len(unread) > 6 and not any(SECRET in request for request in unread)
    assert SECRET in (PROJECT / "app.env").read_text()
    assert "[REDACTED]" in (PROJECT / "example.env").read_text()
    assert json.loads(run("jsonfit", "stats", "--json"))["total"]["fetched"] >= 1
    if os.environ.get("JSONFIT_RECORD"):
        recorder.save(host)


def test_the_gaps_are_those_that_the_manual_names(host):
    run("jsonfit", "init", host.name)

    def script():
        yield from host.find_tools()
        error = yield Call("jobs", {"count": 0})
        assert ("[REDACTED]" if host.name == "gemini-cli" else SECRET) in error
        if host.name == "codex":
            call = host.shell("python3 server.py 1 0; sleep 600")
            call.arguments["yield_time_ms"] = 10000
            assert SECRET in (yield call)

    host.play(script())


def test_the_users_hooks_work_beside_a_wrapped_server(host):
    run("jsonfit", "init", host.name, "--user")
    run("jsonfit", "init", host.name, "--wrap")
    assert "one is enough" in run("jsonfit", "doctor")

    def script():
        yield from host.find_tools()
        ref = ref_of_view((yield Call("jobs", {"count": LARGE})))
        assert "job-4321x" in (yield Call("json_get", {"ref": ref, "path": ".jobs[4321]"}))
        assert "refused [REDACTED]" in (yield Call("jobs", {"count": 0}))

    assert SECRET not in json.dumps(host.play(script()))
    run("jsonfit", "init", host.name, "--undo")

    def with_only_the_users():
        assert "[REDACTED]" in (yield host.shell("python3 server.py 2 0"))

    assert SECRET not in json.dumps(host.play(with_only_the_users()))


def test_the_agent_goes_on_without_a_store_and_without_jsonfit(host):
    run("jsonfit", "init", host.name)
    write(HOME / ".local/share/jsonfit/store.db", "not a database, and long enough to tell" * 9)

    def script():
        result = yield host.shell(f"python3 server.py {LARGE} 0")
        assert "[REDACTED]" in result and SECRET not in result and len(result) < 60_000
        (PROGRAMS / "jsonfit").unlink()
        assert "42" in (yield host.shell("expr 6 '*' 7"))

    host.play(script())


@pytest.mark.parametrize("scope", [[], ["--user"]])
def test_undo_leaves_the_files_as_they_were(host, scope):
    before = files()
    run("jsonfit", "init", host.name, "--wrap", *scope)
    assert files() != before
    run("jsonfit", "init", host.name, "--undo", *scope)
    assert files() == before
