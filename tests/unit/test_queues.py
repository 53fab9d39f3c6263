"""Waits that grow with the queue."""

import numpy as np
import pytest

from python_models.fate.fit import fit_stays
from python_models.simulator import random_workflow, simulate
from python_models.survival.bins import DAY
from tests.support.desks import desk, slow_spells, until
from tests.support.scenarios import fitted


@pytest.fixture(scope="module")
def three_staff():
    return fitted(until(desk(seed=0, staff=3, load=0.75), 365), ["Done"])


def test_staff_and_their_load_are_recovered_in_the_queued_status_alone(three_staff):
    [(status, queue)] = three_staff.model.queues.items()
    assert three_staff.model.coding.names[status] == "Queued"
    assert queue.capacity == pytest.approx(3, abs=0.4)
    assert queue.utilisation == pytest.approx(0.75, abs=0.06)


def test_settled_response_of_one_server_is_the_textbook_one():
    [queue] = fitted(until(desk(seed=0, staff=1, load=0.7), 365), ["Done"]).model.queues.values()
    assert queue.capacity == pytest.approx(1, abs=0.1)
    busy = queue.utilisation
    [response] = queue.response(np.array([queue.now + 300 * DAY]), 1.2)
    assert response == pytest.approx((1 - busy) / (1 - 1.2 * busy), rel=0.05)


def test_slow_spells_and_independent_waits_are_not_taken_for_queues():
    workflow = random_workflow(8, seed=0)
    plain = simulate(workflow, object_count=2000, seed=0, is_seasonal=True, frozen_share=0.05).log
    assert fitted(plain, workflow.terminal_statuses).model.queues == {}
    assert fitted(until(slow_spells(seed=0), 365), ["Done"]).model.queues == {}


def test_queue_predicts_later_moves_better_than_fixed_waits(three_staff):
    sample, model = three_staff.sample, three_staff.model
    errors = {True: [], False: []}
    for cutoff in model.now - DAY * np.arange(2, 122, 4):
        held = sample.held_at(cutoff)
        waiting = held[~model.is_ending[held.status]]
        for follows_queue, squares in errors.items():
            past = fit_stays(sample, cutoff, model.coding, may_forget=follows_queue)
            chances = past.moves_within(waiting, np.array([DAY / 8]))[:, 0]
            squares += list((chances - (waiting.left_at <= cutoff + DAY / 8)) ** 2)
    assert np.mean(errors[True]) < 0.95 * np.mean(errors[False])


def test_age_and_time_stay_each_others_inverse_before_and_after_now(three_staff):
    model = three_staff.model
    entered_at = model.now + DAY * np.linspace(-30, 30, 61)
    status = np.full(61, *model.queues)
    ages = model.age_at(status, entered_at, entered_at + DAY)
    assert np.ptp(ages) > DAY / 2
    assert model.time_at(status, entered_at, ages) == pytest.approx(entered_at + DAY, abs=1)
