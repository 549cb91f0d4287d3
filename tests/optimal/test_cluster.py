"""The same results from a Dask cluster, which is started here on the loopback address."""

import json
import os
import signal
import socket
import sys
import time
from functools import partial

import pytest
import twin
from distributed import LocalCluster

from mastermind import Board, InputError
from mastermind.cluster import _on_the_same, cluster_at
from mastermind.optimal.optimize import optimize

pytestmark = pytest.mark.slow

LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOCAL) as cluster:
        yield cluster


def test_check_prints_the_same(run, write, cluster):
    games = [f"1122 {black} {white}\n1344 0 1\n" for black in range(4) for white in range(4)]
    path = write("\n".join(f"Game {number}\n{game}" for number, game in enumerate(games * 20, 1)))
    options = ("check", "--game", "classic", "--format", "json", path)
    here = run(*options)
    assert len(here.out.splitlines()) >= 320
    assert run(*options, "--cluster", cluster.scheduler_address) == here


def test_a_checkpoint_passes_between_a_cluster_and_one_machine(run, tmp_path, cluster):
    options = ("optimize", "--colors", 5, "--format", "json", "--checkpoint", "search")
    there = json.loads(run(*options, "--cluster", cluster.scheduler_address).out)
    recorded = (tmp_path / "search").read_text()
    assert there["total"] == 2463
    assert there["proved"] is True
    assert json.loads(run(*options).out)["total"] == 2463
    assert len((tmp_path / "search").read_text()) < 1.2 * len(recorded)


def test_a_lost_worker_costs_only_its_tasks(cluster):
    victims = [cluster.workers[0].pid]

    def kill_one(state, done, of):
        if state.startswith("proof") and victims:
            os.kill(victims.pop(), signal.SIGTERM)

    best, proved, *_ = optimize(Board(4, 5), cluster=cluster.scheduler_address, progress=kill_one)
    assert sum(twin.replay(Board(4, 5), best.tree.root)) == 2463
    assert proved is True
    assert victims == []


@pytest.mark.parametrize("command", [["optimize"], ["check", "game.txt"]])
def test_an_unreachable_scheduler_is_named(run, write, monkeypatch, command):
    monkeypatch.setattr("mastermind.cluster._PATIENCE", 0.3)
    write("1122 1 0")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        code, _, err = run(*command, "--cluster", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert code == 2
    assert "cannot reach the scheduler at" in err
    assert "Traceback" not in err


def test_a_scheduler_without_workers_is_named(run, monkeypatch):
    monkeypatch.setattr("mastermind.cluster._PATIENCE", 1)
    with LocalCluster(n_workers=0, **LOCAL) as empty:
        assert "has no workers" in run("optimize", "--cluster", empty.scheduler_address).err


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, err = run("optimize", "--cluster", "tcp://127.0.0.1:1")
    assert code == 2
    assert "mastermind-cpsat[cluster]" in err


@pytest.mark.parametrize("package", ["mastermind-cpsat", "distributed"])
def test_a_worker_of_another_version_runs_nothing(cluster, package):
    with (
        pytest.raises(InputError, match=f"needs {package} 0.1"),
        cluster_at(cluster.scheduler_address) as pool,
    ):
        list(pool._replace(guard=partial(_on_the_same, {package: "0.1"})).in_order(abs, [-1]))


def test_the_last_worker_leaving_is_told_and_the_next_one_carries_on(monkeypatch, caplog):
    with LocalCluster(n_workers=1, threads_per_worker=1, **LOCAL) as small:
        with cluster_at(small.scheduler_address) as pool:
            monkeypatch.setattr("mastermind.cluster._PATIENCE", 0.1)
            small.scale(0)

            def watch():
                pool.watch()
                if "Every worker has left" in caplog.text:
                    small.scale(1)

            assert list(pool._replace(watch=watch).in_order(time.sleep, [1])) == [None]
        assert caplog.text.count("Every worker has left") == 1
