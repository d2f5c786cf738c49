"""What the wheel installs, and the manual's examples."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import jsonfit
import pytest

ROOT = Path(__file__).parents[4]
COMMAND = Path(sys.executable).with_name("jsonfit")
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md"), ROOT / "crates/python/README.md"]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_a_pages_examples_run_in_order(page):
    Path("page.py").write_text("\n".join(EXAMPLE.findall(page.read_text("utf-8"))), "utf-8")
    subprocess.run([sys.executable, "page.py"], check=True, timeout=300)


def test_the_package_is_typed():
    assert Path(jsonfit.__file__).with_name("py.typed").exists()


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "jsonfit"]])
def test_the_command_has_its_output_and_exit_codes(command):
    def run(text, *words):
        done = subprocess.run([*command, *words], input=text, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert run("[1, 2]") == (0, "[1,2]\n")
    assert run("", "--version") == (0, f"jsonfit {jsonfit.__version__}\n")
    assert run("[1,") == (1, "")
    assert run("", "--no-such-flag") == (2, "")


def test_an_interrupt_ends_the_command_while_it_reads():
    def take_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([COMMAND], stdin=subprocess.PIPE, preexec_fn=take_interrupts) as command:
        # More than a pipe holds, so the command is reading by the time that this returns.
        command.stdin.write(b" " * (2 << 20))
        command.stdin.flush()
        command.send_signal(signal.SIGINT)
        assert command.wait(60) == -signal.SIGINT
