"""Which job goes next."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from types import SimpleNamespace

import pytest

from permcalc.web.submission import Submission
from permcalc.web.waiting import Job, Waiting


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("permcalc.web.waiting.time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def waiting(clock):
    """A queue whose one main worker is held up."""
    waiting = Waiting()
    jobs(waiting, 1)
    waiting.take()
    clock.now += 1
    return waiting


def jobs(waiting, count):
    made = [Job("api_group_order", Submission("", b"generators=S3")) for _ in range(count)]
    for job in made:
        waiting.put(job)
    return made


def outlast(waiting):
    job = waiting.take_for_trial()
    job.trials += 1
    waiting.put(job)
    return job


def test_trials_go_to_the_newest_and_long_work_keeps_its_place(waiting):
    first, second = jobs(waiting, 2)
    assert [outlast(waiting) for _ in range(3)] == [second, first, second]
    (third,) = jobs(waiting, 1)
    assert outlast(waiting) is third
    assert [waiting.take() for _ in range(3)] == [first, second, third]


def test_what_a_request_looks_like_does_not_change_its_turn(waiting):
    waiting.put(odd := Job("explain", Submission("", b"expr=(12)&unlike=others")))
    alike = jobs(waiting, 5)
    assert [outlast(waiting) for _ in range(6)] == [*reversed(alike), odd]


def test_a_wait_that_ends_during_a_trial_is_not_taken_up_again(waiting):
    (job,) = jobs(waiting, 1)
    waiting.end_wait(waiting.take_for_trial())
    assert not job.outcome.done()
    waiting.put(job)
    assert job.outcome.exception().code == "busy"


def test_abandoning_a_job_stops_its_worker_only_while_that_has_the_job():
    early, during, late = jobs(Waiting(), 3)
    stopped = []
    early.abandon()
    for job in (early, during, late):
        with job.stopped_by(partial(stopped.append, job)):
            if job is during:
                job.abandon()
    late.abandon()
    assert stopped == [early, during]


def test_no_trial_begins_while_the_queue_moves(waiting, clock):
    *_, newest = jobs(waiting, 3)
    waiting.take()
    with ThreadPoolExecutor(1) as thread:
        trial = thread.submit(waiting.take_for_trial)
        has_begun = bool(wait([trial], timeout=0.2).done)
        clock.now += 1
        assert (has_begun, trial.result()) == (False, newest)
