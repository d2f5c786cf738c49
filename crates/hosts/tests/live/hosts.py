"""Starts each real host against the scripted model, apart from the machine's own settings."""

import json
import os
import shutil
import socket
import subprocess
from pathlib import Path

from model import Anthropic, Call, ChatCompletions, Gemini, Model, Responses, Script

# `isolate.sh` mounts an empty folder here.
ROOT = Path("/srv")
HOME, PROJECT, PROGRAMS = ROOT / "home", ROOT / "project", ROOT / "bin"
MODULES = Path(os.environ["JSONFIT_HOSTS"]) / "node_modules"
SERVER = ["python3", str(PROJECT / "server.py"), "mcp"]


def write(path: Path, content: str | dict) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2) + "\n")


def run(*command, **variables: str) -> str:
    """Runs a command in the project, with no variable of the caller's."""
    assert [name for _, name in socket.if_nameindex()] == ["lo"] and ROOT.is_mount(), "not isolated"
    variables |= {"HOME": str(HOME), "PATH": f"{PROGRAMS}:/usr/bin:/bin", "SHELL": "/bin/bash"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, cwd=PROJECT, env=variables, text=True, timeout=600, **streams)
    assert done.returncode == 0, done.stdout
    return done.stdout


class Host:
    """A host with a user's settings of its own, and the MCP server `ci`."""

    name: str
    package: str
    api: object

    def version(self) -> str:
        return json.loads((MODULES / self.package / "package.json").read_text())["version"]

    def find_tools(self) -> Script:
        """What a model must do before it is offered the MCP server's tools."""
        yield from ()

    def read_before_writing(self, path: Path) -> Script:
        """What a model must do before it may write over a file."""
        yield from ()

    def play(self, script: Script) -> list[dict]:
        """Gives the requests that reached the model."""
        with Model(self.api, script) as model:
            print(self.start(model.url)[-2000:])
            model.shutdown()
        if model.fault:
            raise model.fault
        return model.requests


class ClaudeCode(Host):
    name, package, api = "claude-code", "@anthropic-ai/claude-code", Anthropic()

    def set_up(self):
        write(PROJECT / ".claude/settings.json", {"enableAllProjectMcpServers": True})
        server = {"command": SERVER[0], "args": SERVER[1:]}
        write(PROJECT / ".mcp.json", {"mcpServers": {"ci": server}})

    def start(self, url):
        # The package's install script would only copy this program.
        [program, *_] = sorted(MODULES.glob(f"{self.package}-linux-*/claude"))
        return run(
            *(program, "-p", "Go.", "--permission-mode", "default"),
            *("--allowedTools", "Bash,Write,mcp__ci"),
            ANTHROPIC_BASE_URL=url,
            ANTHROPIC_AUTH_TOKEN="dummy",
            ENABLE_TOOL_SEARCH="false",
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
        )

    def read_before_writing(self, path):
        yield Call("Read", {"file_path": str(path)})

    def shell(self, command):
        return Call("Bash", {"command": command})

    def save(self, path, text):
        return Call("Write", {"file_path": str(path), "content": text})


class Codex(Host):
    name, package, api = "codex", "@openai/codex", Responses()

    def set_up(self):
        write(HOME / ".codex/config.toml", f'[projects."{PROJECT}"]\ntrust_level = "trusted"\n')
        server = f'command = "{SERVER[0]}" # the jobs\nargs = {json.dumps(SERVER[1:])}\n'
        write(PROJECT / ".codex/config.toml", f"[mcp_servers.ci]\n{server}")

    def start(self, url):
        provider = f'{{name="scripted", base_url="{url}/v1", env_key="KEY"}}'
        return run(
            *(MODULES / ".bin/codex", "exec", "--sandbox", "workspace-write", "-m", "gpt-5.5"),
            *("-c", "model_provider=scripted", "-c", f"model_providers.scripted={provider}"),
            # It stands for the user's review of a new hook in /hooks.
            *("--dangerously-bypass-hook-trust", "Go."),
            KEY="dummy",
        )

    def find_tools(self):
        yield Call("tool_search", {"query": "jobs json_get"})

    def shell(self, command):
        return Call("exec_command", {"cmd": command, "login": False, "yield_time_ms": 30000})

    def save(self, path, text):
        lines = "".join(f"+{line}\n" for line in text.splitlines())
        return Call("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch")


class GeminiCli(Host):
    name, package, api = "gemini-cli", "@google/gemini-cli", Gemini()

    def set_up(self):
        login = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
        quiet = {"privacy": {"usageStatisticsEnabled": False}}
        write(HOME / ".gemini/settings.json", login | quiet)
        write(HOME / ".gemini/trustedFolders.json", {str(PROJECT): "TRUST_FOLDER"})
        servers = json.dumps({"ci": {"command": SERVER[0], "args": SERVER[1:]}})
        write(PROJECT / ".gemini/settings.json", f'{{\n  // ours\n  "mcpServers": {servers}\n}}\n')

    def start(self, url):
        return run(
            *(MODULES / ".bin/gemini", "-p", "Go.", "-m", "gemini-2.5-pro", "--yolo"),
            GOOGLE_GEMINI_BASE_URL=url,
            GEMINI_API_KEY="dummy",
        )

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def save(self, path, text):
        return Call("write_file", {"file_path": str(path), "content": text})


class OpenCode(Host):
    name, package, api = "opencode", "opencode-ai", ChatCompletions()

    def set_up(self):
        server = {"type": "local", "command": SERVER}
        schema = "https://opencode.ai/config.json"
        write(PROJECT / "opencode.json", {"$schema": schema, "mcp": {"ci": server}})

    def start(self, url):
        [program, *_] = sorted(MODULES.glob("opencode-linux-*/bin/opencode"))
        options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        return run(
            *(program, "run", "-m", "scripted/m", "Go."),
            OPENCODE_CONFIG_CONTENT=json.dumps({"provider": {"scripted": provider}}),
            OPENCODE_DISABLE_MODELS_FETCH="1",
            OPENCODE_DISABLE_AUTOUPDATE="1",
            # It would wait for a package of types that plugins may import.
            npm_config_offline="true",
        )

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Runs it"})

    def save(self, path, text):
        return Call("write", {"filePath": str(path), "content": text})


HOSTS = [ClaudeCode(), Codex(), GeminiCli(), OpenCode()]


def start_afresh(host: Host) -> None:
    """An empty home, and a new project with the host's settings."""
    for folder in (HOME, PROJECT, PROGRAMS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for program in ("node", "python3"):
        (PROGRAMS / program).symlink_to(shutil.which(program))
    shutil.copy(Path(__file__).with_name("server.py"), PROJECT)
    run("git", "init", "--quiet")
    host.set_up()
