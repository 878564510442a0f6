"""Sweeps, on this machine and on a Dask cluster of processes on loopback."""

import json
import os
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import dayzero as dz
import distributed
import pytest
from common import ROOT, Counted, Subtraction, command, contents
from dayzero import _cluster

FAMILY = "boards(domineering, 3, 4)"
REQUEST = {"measure": "temperature", "top": 5, "tally": True, "find": "+-1", "shard_size": 32}
FLAGS = ["--measure", "temperature", "--top", 5, "--tally", "--find", "+-1", "--shard-size", 32]
SHARDS = 128


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "whole.db"
    command("sweep", FAMILY, *FLAGS, "--out", path)
    return contents(path)


@pytest.fixture(scope="module")
def client():
    ports = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=2,
            scheduler_kwargs={"dashboard": False},
            **ports,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.db"


def test_results_agree_with_a_plain_loop():
    games = list(dz.boards(dz.domineering, 3, 3))
    results = dz.sweep(dz.boards(dz.domineering, 3, 3), measure=dz.temperature, top=3, tally=True)
    assert (results.summary["positions"], results.summary["distinct_values"]) == (512, len(set(games)))
    temperatures = [g.temperature() for g in games]
    assert [row["measure"] for row in results.rows()] == sorted(temperatures, reverse=True)[:3]
    assert all(dz.parse(row["position"]) == dz.parse(row["value"]) for row in results.rows())
    frame = results.to_pandas("tally")
    assert dict(zip(frame["measure"], frame["count"], strict=True)) == {
        t: temperatures.count(t) for t in set(temperatures)
    }
    assert Fraction in set(map(type, frame["measure"]))
    with pytest.raises(ValueError, match="no table"):
        results.rows("found")


def test_the_file_is_the_commands(expected, out):
    family = dz.boards(dz.domineering, 3, 4)
    results = dz.sweep(family, **{**REQUEST, "measure": dz.temperature, "find": dz.parse("{1|-1}")}, out=out)
    assert contents(out) == expected
    assert dz.read_sweep(out).rows("found") == results.rows("found") != []


def test_it_resumes_the_command(expected, out):
    command("sweep", FAMILY, *FLAGS, "--shard", "1/4", "--out", out)
    assert dz.read_sweep(out).summary["shards_done"] == SHARDS / 4
    dz.sweep(FAMILY, **REQUEST, out=out)
    assert contents(out) == expected


def test_scripts_come_along():
    path = ROOT / "examples/rules/domineering.dz"
    rules, script = dz.load(path).my_domineering, dz.loads("temperature(g) = 7")
    values = [row["value"] for row in dz.sweep("boards(domineering, 2, 3)").rows()]
    for results in (dz.sweep("boards(my_domineering, 2, 3)", load=path), dz.sweep(dz.boards(rules, 2, 3))):
        assert [row["value"] for row in results.rows()] == values
    [row] = dz.sweep([rules(2, 2) + 1], measure=script.temperature).rows()
    assert (row["value"], row["measure"]) == ("{2|0}", 7)


def test_graphs_as_people_save_them(tmp_path):
    path = tmp_path / "graphs.g6"
    path.write_bytes(b"\xef\xbb\xbfA_\r\n\r\nBw\r\n")
    assert [row["value"] for row in dz.sweep(dz.snort, graphs=path).rows()] == ["+-1", "+-2"]


def test_requests_that_are_refused(out):
    rules = Subtraction([1], [2])
    for family, more in [(FAMILY, {"measure": lambda g: 1}), ([rules(3)], {}), ([rules(3) + 1], {})]:
        with pytest.raises(TypeError, match="cannot call Python"):
            dz.sweep(family, **more)
    with pytest.raises(dz.InputError, match="`top` needs a `measure`"):
        dz.sweep(FAMILY, top=3)
    with pytest.raises(ValueError, match="top"):
        dz.sweep(FAMILY, top=-1)
    dz.sweep("1..3", out=out)
    before = out.read_bytes()
    with pytest.raises(dz.InputError, match=r"1\.\.3"):
        dz.sweep("1..4", out=out)
    assert out.read_bytes() == before


@pytest.mark.parametrize("is_local", [True, False])
def test_a_stopped_sweep_keeps_what_it_has_done(is_local, client, out):
    def show(progress):
        if progress.items[0]:
            raise KeyboardInterrupt

    request = {"out": out, "shard_size": 1, "client": None if is_local else client}
    family = "[domineering(n, n) for n in [2, 8]]"
    with dz.limits(progress=show), pytest.raises(KeyboardInterrupt):
        dz.sweep(family, **request)
    with dz.limits(time=0.2), pytest.raises(dz.TimeLimitError):
        dz.sweep(family, **request)
    assert [row["value"] for row in dz.read_sweep(out).rows()] == ["+-1"]


def test_a_cluster_resumes_the_command_and_repeats_nothing(client, expected, out):
    command("sweep", FAMILY, *FLAGS, "--shard", "1/4", "--out", out)
    counted = Counted(client)
    dz.sweep(FAMILY, **REQUEST, out=out, client=counted)
    assert counted.shards == [shard for shard in range(SHARDS) if shard % 4]
    assert contents(out) == expected


def test_a_client_need_not_be_the_default_and_waiting_leaks_nothing(client):
    program = f"""
import asyncio, dayzero, distributed, threading, time
client = distributed.Client({client.scheduler.address!r}, set_as_default=False)
counts = []
async def count():
    return len(asyncio.all_tasks())
def watch():
    while True:
        counts.append(client.sync(count))
        time.sleep(0.2)
threading.Thread(target=watch, daemon=True).start()
try:
    with dayzero.limits(time=3):
        dayzero.sweep("[domineering(9, n) for n in 9..60]", shard_size=1, client=client)
except dayzero.TimeLimitError:
    print(max(counts))
"""
    tasks = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    # One for each of the 32 shards in hand, and the client's own few.
    assert int(tasks) < 64


def test_a_shard_that_starts_after_its_sweep_has_ended_does_not_run(client):
    client.run(_cluster._end, "over")
    late = client.submit(_cluster._run, "over", "", 0, None, dz._native.VERSION)
    with pytest.raises(dz.Error, match="the sweep has ended"):
        late.result()


def test_an_error_on_a_worker_reaches_the_driver(client):
    with pytest.raises(dz.DomainError, match="division by zero"):
        dz.sweep("1..9", measure="n -> 1 / (n - 5)", client=client)


def test_killing_the_driver_loses_nothing(client, expected, out):
    program = f"""
import os, signal, sys, common, dayzero, distributed
client = common.Counted(distributed.Client(sys.argv[1]), 80, lambda: os.kill(os.getpid(), signal.SIGKILL))
dayzero.sweep({FAMILY!r}, **{REQUEST!r}, out=sys.argv[2], client=client)
"""
    words = [sys.executable, "-c", program, client.scheduler.address, out]
    assert subprocess.run(words, cwd=Path(__file__).parent).returncode == -signal.SIGKILL
    done = dz.read_sweep(out).summary["shards_done"]
    # At most 32 shards were in hand.
    assert 80 - 32 <= done < 80
    copy = out.with_name("copy.db")
    copy.write_bytes(out.read_bytes())

    assert json.loads(command("sweep", FAMILY, *FLAGS, "--out", out, "--json"))["shards_reused"] == done
    counted = Counted(client)
    dz.sweep(FAMILY, **REQUEST, out=copy, client=counted)
    assert len(counted.shards) == SHARDS - done
    assert contents(out) == contents(copy) == expected


@pytest.mark.parametrize("victims", [1, 2])
def test_killing_workers_loses_nothing(victims, client, expected, out):
    client.wait_for_workers(2)
    pids = list(client.run(os.getpid).values())[:victims]
    counted = Counted(client, 60, lambda: [os.kill(pid, signal.SIGKILL) for pid in pids])
    dz.sweep(FAMILY, **REQUEST, out=out, client=counted)
    assert not set(pids) & set(client.run(os.getpid).values())
    assert counted.shards == list(range(SHARDS))
    assert contents(out) == expected


def test_a_name_with_two_meanings_is_refused():
    left, right = (dz.loads(f'ruleset r {{ rule {side}: "." -> "#" }}') for side in ("Left", "Right"))
    shadow, user = dz.loads("temperature(g) = 99\nk(g) = true"), dz.loads("heat_of(g) = temperature(g)")
    for family, flags in [
        ([left.r(2), right.r(2)], {}),
        ("day(1)", {"measure": dz.temperature, "where": shadow.k}),
        ("day(1)", {"measure": user.heat_of, "load": shadow}),
    ]:
        with pytest.raises(dz.InputError, match="two meanings"):
            dz.sweep(family, **flags)
    assert len(dz.sweep([left.r(2), left.r(3)], measure=user.heat_of).rows("distinct_values")) == 2


@pytest.mark.parametrize("saved", [b"Cl\r\nDQc\r\n", b"Cl\rDQc", "Cl\nDQc".encode("utf-16")])
def test_graphs_are_read_as_the_command_reads_them(tmp_path, saved):
    graphs, out = tmp_path / "graphs.g6", tmp_path / "run.db"
    graphs.write_bytes(saved)
    command("sweep", "snort", "--graphs", str(graphs), "--out", str(out))
    assert dz.sweep("snort", graphs=graphs, out=out).summary["positions"] == 2
