"""Keeps a session's events and replies in `../recorded`, for the Rust tests to replay."""

import json
import re
import shlex
from pathlib import Path

from hosts import PROGRAMS, ROOT, Host, write
from server import SECRET

LOG, STEP = ROOT / "log", ROOT / "step"
SAVED_OUTPUT = re.compile(rf"{ROOT}/[\w./-]*/tool-(?:results|output)/[\w-]+(?:\.txt)?")
PLAIN_ROW = r' {4}\{\n +"id": \d+,\n +"name": "job-\d+x",\n +"state": "ok",\n +"ms": \d+\n +\},\n'


class Recorder:
    """Stands on the path as `jsonfit`, and copies what passes through each hook."""

    def __init__(self, command: Path):
        real = shlex.quote(str(command))
        (PROGRAMS / "jsonfit").unlink()
        script = f"""#!/bin/sh
            [ "$1" = hook ] || exec {real} "$@"
            echo "$(cat {STEP}) $$" >> {LOG}
            tee {ROOT}/event.$$ | {real} "$@" | tee {ROOT}/reply.$$"""
        write(PROGRAMS / "jsonfit", script)
        (PROGRAMS / "jsonfit").chmod(0o755)
        write(LOG, "")
        self.step("start", None)

    def step(self, name: str, call):
        write(STEP, name)
        return call

    def save(self, host: Host) -> None:
        lines = []
        for step, process in map(str.split, LOG.read_text().splitlines()):
            event, reply = ((ROOT / f"{it}.{process}").read_text() for it in ("event", "reply"))
            entry = {"step": step, "event": json.loads(event), "files": files_of(event)}
            lines.append(json.dumps({**portable(entry), "reply": shape(json.loads(reply))}) + "\n")
        write(Path(__file__).parents[1] / f"recorded/{host.name}.jsonl", "".join(lines))


def files_of(event: str) -> dict[str, str]:
    """What the event names and the hook may read: saved outputs, and a command's exit code."""
    files = {path: Path(path).read_text() for path in SAVED_OUTPUT.findall(event)}
    fields = json.loads(event)
    if fields.get("hook_event_name") == "PostToolUse" and "turn_id" in fields:
        for entry in map(json.loads, Path(fields["transcript_path"]).read_text().splitlines()):
            if (item := entry["payload"].get("item", {})).get("id") == fields["tool_use_id"]:
                kept = {key: item[key] for key in ("type", "id", "exit_code") if key in item}
                files[fields["transcript_path"]] = json.dumps({"payload": {"item": kept}})
    return files


def portable(value):
    """With names in the place of the root, the secret and each run of plain rows."""
    if isinstance(value, dict):
        return {portable(key): portable(member) for key, member in value.items()}
    if isinstance(value, list):
        return [portable(item) for item in value]
    if not isinstance(value, str):
        return value

    def named(rows: re.Match) -> str:
        ids = re.findall(r'"id": (\d+)', rows[0])
        return f"<rows {ids[0]} {ids[-1]}>"

    text = re.sub(f"(?:{PLAIN_ROW})+", named, value)
    return text.replace(f"{ROOT}/", "<root>/").replace(SECRET, "<secret>")


def shape(reply):
    """Without its texts, whose wording may change. Words such as `deny` are part of the shape."""
    if isinstance(reply, dict):
        return {key: shape(member) for key, member in reply.items()}
    if isinstance(reply, list):
        return [shape(item) for item in reply]
    return "<text>" if isinstance(reply, str) and " " in reply else reply
