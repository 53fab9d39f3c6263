import threading

import pytest

from dagster_pipeline.cli.progress import TerminalProgress


def test_quiet_stage_names_its_part_and_how_far_its_query_is(capsys):
    was_asked = threading.Event()

    def percent_done():
        was_asked.set()
        return 40.2

    with TerminalProgress(lambda: False, quiet_seconds=0.01) as progress:
        progress.begin("Counting")
        progress.work_on("int_paths, 3 of 9")
        progress.watch(percent_done)
        assert was_asked.wait(60)
    lines = [line.partition(" s  ")[2] for line in capsys.readouterr().err.splitlines()]
    assert lines.count("Counting") == 1
    assert lines[-1] == "  int_paths, 3 of 9, query 40% done"


def test_run_that_was_told_to_stop_starts_no_further_part():
    with TerminalProgress(lambda: True) as progress, pytest.raises(KeyboardInterrupt):
        progress.work_on("int_paths")
