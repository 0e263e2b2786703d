import multiprocessing
import os
import signal
import time
from concurrent.futures import wait
from pathlib import Path

from matchwork import NotationError, Puzzle
from matchwork.frontends.cli import batch
from matchwork.frontends.workers import LostJob, Workers

PATIENCE = 60


def wait_for(name):
    while not Path(name).exists():
        time.sleep(0.01)


def hold(started, until="never"):
    Path(started).touch()
    wait_for(until)
    return started


def double_or_die(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGTERM)
    return 2 * number


def test_stopping_one_job_leaves_the_others():
    with Workers(2) as workers:
        running, other = workers.submit(hold, "a"), workers.submit(hold, "b", until="go")
        waiting, later = workers.submit(hold, "c"), workers.submit(abs, -1)
        wait_for("a")
        waiting.cancel()
        running.cancel()
        assert later.result(PATIENCE) == 1
        Path("go").touch()
        assert other.result(PATIENCE) == "b"
        assert wait([running, waiting], PATIENCE).not_done == set()
        assert (running.cancelled(), waiting.cancelled(), Path("c").exists()) == (True, True, False)


def test_errors_arrive_and_a_killed_worker_costs_one_job():
    with Workers(1) as workers:
        jobs = [workers.submit(double_or_die, number) for number in (2, 3, 4)]
        assert [type(job.exception(PATIENCE)) for job in jobs] == [type(None), LostJob, type(None)]
        error = workers.submit(Puzzle.parse, "6+a=4").exception(PATIENCE)
        assert (type(error), error.code, error.position) == (NotationError, "input.character", 2)
        assert "pickle" in str(workers.submit(open, os.devnull).exception(PATIENCE))


def test_closing_fails_what_is_left_and_ends_the_processes():
    before = multiprocessing.active_children()
    with Workers(1) as workers:
        jobs = [workers.submit(hold, "a"), workers.submit(hold, "b")]
        wait_for("a")
    jobs.append(workers.submit(abs, 1))
    assert [job.exception(PATIENCE).code for job in jobs] == ["workers.lost"] * 3
    assert multiprocessing.active_children() == before


def test_a_batch_reports_lost_items_and_goes_on(monkeypatch):
    monkeypatch.setattr(batch, "_SECONDS_ALONE", -1)
    monkeypatch.setattr(batch, "_SECONDS_A_CHUNK", 0)
    outcomes = batch.in_order(double_or_die, iter(range(6)), 2, lambda _, error: error.code)
    assert list(outcomes) == [0, 2, 4, "workers.lost", 8, 10]


def test_a_pipe_is_known_even_if_it_claims_to_be_seekable():
    ours, theirs = os.pipe()
    os.close(theirs)
    with os.fdopen(ours, "rb") as pipe, Path(__file__).open("rb") as file:
        pipe.seekable = lambda: True
        assert (batch.is_pipe(pipe), batch.is_pipe(file)) == (True, False)
