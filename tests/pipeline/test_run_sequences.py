"""Random sequences of runs on a live table, against a plain model of what really happened."""

import os
import random

import pytest

from dagster_pipeline.errors import InputError
from tests.support.recorder import Recorder, table

NEXT = {"New": ["Open"], "Open": ["Pending", "Solved"], "Pending": ["Solved"], "Solved": ["Closed"]}
KINDS = [
    "changed",
    "renamed",
    "respelled",
    "partial",
    "confirmed",
    "foreign",
    "filtered",
    "failing",
]
SEEDS = range(int(os.environ.get("STATUSFLOW_TEST_SEQUENCES", 3)))


class Crash(Exception):
    pass


def crash():
    raise Crash


class World:
    """A table of tickets, and the path of each as far as the recorded extracts have shown it."""

    def __init__(self, chance):
        self.chance, self.queue, self.name = chance, "Support", "tickets.csv"
        self.statuses = {str(key): chance.choice(list(NEXT)) for key in range(1, 81)}
        self.last_key, self.paths = 80, {}

    def change(self):
        for key, status in self.statuses.items():
            if status in NEXT and self.chance.random() < 0.08:
                self.statuses[key] = self.chance.choice(NEXT[status])
        del self.statuses[self.chance.choice(list(self.statuses))]
        self.last_key += 1
        self.statuses[str(self.last_key)] = "New"

    def see(self, statuses, *, is_whole):
        for key in statuses.keys() | (self.paths.keys() if is_whole else ()):
            path = self.paths.setdefault(key, [])
            if path[-1:] != [statuses.get(key)]:
                path.append(statuses.get(key))

    def extract(self, statuses):
        rows = list(statuses.items())
        self.chance.shuffle(rows)
        return table(dict(rows), "id,status,queue", f",{self.queue}")

    def part(self):
        keys = self.chance.sample(list(self.statuses), self.chance.randint(5, 55))
        return {key: self.statuses[key] for key in keys}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_is_lost_or_invented(tmp_path, seed):
    chance = random.Random(seed)
    world, recorder = World(chance), Recorder(tmp_path)

    def record(statuses, name=None, **flags):
        return recorder.record(
            world.extract(statuses), name or world.name, process="queue", **flags
        )

    def record_whole():
        world.see(world.statuses, is_whole=True)
        assert record(world.statuses) == world.paths

    def refuse(error, statuses, name=None, **flags):
        before = recorder.history.read_bytes()
        with pytest.raises(error):
            record(statuses, name, **flags)
        assert recorder.history.read_bytes() == before

    record_whole()
    for number, kind in enumerate(chance.choices(KINDS, k=10)):
        world.change()
        if kind == "partial":
            refuse(InputError, world.part())
        elif kind == "foreign":
            words = chance.choice([["Lead", "Won", "Lost", "New"], list(NEXT)])
            refuse(InputError, {key: chance.choice(words) for key in world.statuses}, "deals.csv")
        elif kind == "filtered":
            refuse(InputError, world.statuses, where=("status=Open",))
        elif kind == "failing":
            refuse(Crash, world.statuses, before_commit=crash)
        else:
            if kind == "renamed":
                world.name = f"{number}/{chance.choice(['a', 'b'])}.csv"
            if kind == "respelled":
                world.queue = chance.choice(["support", "SUPPORT", "Support.", f"Team {number}"])
            if kind == "confirmed":
                part = world.part()
                world.see(part, is_whole=False)
                record(part, allow_shrink=True)
                world.change()
            record_whole()
    record_whole()
    assert recorder.stored("select count(distinct source_key) from runs") == [(1,)]
