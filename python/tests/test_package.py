"""The wheel, its command, and the manual."""

import doctest
import inspect
import os
import re
import signal
import socket
import subprocess
import sys
import venv
import warnings
from pathlib import Path

import dayzero as dz
import pytest
from common import COMMAND, ROOT, command


def test_the_wheel_needs_nothing_else(tmp_path):
    [wheel] = Path(os.environ.get("DAYZERO_WHEELS", ROOT / "target/python/wheels")).glob("*.whl")
    assert "-abi3-" in wheel.name
    venv.create(tmp_path)

    def run(*words):
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    python = tmp_path / "bin/python"
    assert (
        run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel).returncode == 0
    )
    assert run(tmp_path / "bin/dayzero", "{0|^}").stdout == "^^*\n"
    done = run(
        python, "-c", "import dayzero as dz; r = dz.sweep('day(2)'); print(len(r.rows())); r.to_pandas()"
    )
    assert done.stdout == "22\n" and "dayzero[pandas]" in done.stderr
    [package] = tmp_path.glob("lib/*/site-packages/dayzero")
    assert {"py.typed", "_builtins.pyi", "_methods.pyi", "_native.pyi"} <= set(os.listdir(package))
    assert "OFL.txt" in [path.name for path in package.parent.glob("dayzero-*/licenses/**/*.txt")]


def test_the_command():
    assert command("--version") == f"dayzero {dz.__version__}\n"
    for words, status in [(["{"], 1), (["sweep"], 2), (["domineering(8, 8)", "--time-limit", "50ms"], 3)]:
        assert (
            subprocess.run([sys.executable, "-m", "dayzero", *words], capture_output=True).returncode
            == status
        )


def test_the_command_answers_ctrl_c():
    with subprocess.Popen([COMMAND, "eval", "1", "domineering(8, 8)"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_doubtful_text_gives_a_warning_at_the_callers_line():
    for doubtful in [
        lambda: dz.toads_and_frogs("T TFF"),
        lambda: dz.parse("{1,000|0}"),
        lambda: dz.parse("$G = 0$", G=1),
    ]:
        with pytest.warns(dz.Note) as notes:
            doubtful()
        assert [note.filename for note in notes] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert dz.clobber(["B W", "W B"]) == dz.clobber(2, 2)


def test_the_explorers_workers_run_in_the_same_environment():
    words = [COMMAND, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = server.stdout.readline().split("/")[2]
            with socket.create_connection(tuple(host.split(":")), timeout=60) as page:
                page.sendall(
                    f"GET /worker HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
                    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
                )
                heard = page.recv(4096)
                request = b'{"id": 1, "op": "run", "source": "6 * 7"}'
                page.sendall(bytes([0x81, 0x80 | len(request), 0, 0, 0, 0]) + request)
                while b'"42"' not in heard:
                    more = page.recv(4096)
                    assert more, heard
                    heard += more
                children = Path(f"/proc/{server.pid}/task").glob("*/children")
                [worker] = [pid for listed in children for pid in listed.read_text().split()]
                program = Path(f"/proc/{worker}/cmdline").read_text().split("\0")[0]
                assert Path(program).parent == Path(sys.executable).parent
        finally:
            server.terminate()


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried > 20 and not failed


@pytest.mark.parametrize("thing", [dz, dz.parse])
def test_docstrings(thing):
    test = doctest.DocTestParser().get_doctest(thing.__doc__, {"parse": dz.parse}, "docstring", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried and not failed


def test_all_that_is_offered_has_a_docstring():
    assert not [name for name in dz.__all__ if callable(getattr(dz, name)) and not getattr(dz, name).__doc__]


def offered():
    """The names of the package and its classes, apart from the built-ins, which the command's tests hold."""
    built_in = set(dir(dz._builtins))

    def line(name, thing):
        if not inspect.isfunction(thing):
            return name
        parameters = inspect.signature(thing).parameters.values()
        bare = [
            p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
            for p in parameters
        ]
        return name + str(inspect.Signature(bare)).replace("Ellipsis", "...")

    for name in set(dz.__all__) - built_in:
        thing = getattr(dz, name)
        yield line(name, thing)
        for base in getattr(thing, "__mro__", []):
            if base is thing or base.__name__[0] == "_":
                members = [(member, value) for member, value in vars(base).items() if member[0] != "_"]
                yield from (line(f"{name}.{member}", value) for member, value in members)


def test_all_that_is_promised_is_offered_and_no_more():
    """A line of surface.txt is a promise: add lines, and never remove one."""
    assert sorted(offered()) == Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines()
