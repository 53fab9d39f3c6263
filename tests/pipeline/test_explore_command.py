"""statusflow explore as a server: when it runs, whom it answers, and what it leaves alone."""

import http.client
import socket
import urllib.error
from urllib.parse import urlsplit

import duckdb
import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, opened
from tests.support.explorer import exploring
from tests.support.harness import REPOSITORY, command

ROWS = (REPOSITORY / "data" / "orders.csv").read_text().splitlines(keepends=True)
FLAGS = ("--only", "flow")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explore")
    (folder / "log.csv").write_text("".join(ROWS[:600]))
    with exploring("log.csv", *FLAGS, cwd=folder) as server:
        assert "599 rows read" in server.said
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with exploring("log.csv", cwd=folder) as server:
        yield server


def status_of(server, method, path, host=None):
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc)
    connection.request(method, path, headers={"Host": host} if host else {})
    return connection.getresponse().status


def test_results_that_are_up_to_date_are_served_without_a_run(server):
    assert server.said.startswith("The explorer is at")


def test_it_listens_on_loopback_and_answers_only_get_under_its_own_names(server):
    port = urlsplit(server.address).port
    socket.create_server(("127.0.0.2", port)).close()  # That would fail if it had all addresses.
    assert status_of(server, "GET", "/api/run", f"localhost:{port}") == 200
    for path in ("/", "/api/run"):
        assert status_of(server, "GET", path, f"rebound.example:{port}") == 400
    assert status_of(server, "POST", "/api/run") == 405


@pytest.mark.parametrize(
    "question",
    [
        {"queries": ["select 1"]},
        {"queries": ["object_list"], "view": {"sort": "1; detach published"}},
        {"queries": ["object_list"], "view": {"exact": {"true or status": "x"}}},
        {"queries": ["object_list"], "filters": [{"kind": "true"}]},
        {
            "queries": ["object_list"],
            "filters": [{"kind": "level", "name": "of a skipped analysis"}],
        },
        {"queries": ["object_list"], "process": "' or true --"},
        {"sql": "select 1"},
    ],
)
def test_it_takes_only_names_that_it_knows(server, question):
    with pytest.raises(urllib.error.HTTPError, match="400"):
        server.ask("list", **{"process": "default"} | question)


def test_a_new_run_is_not_blocked_and_shows_in_the_open_page(folder, server):
    def object_count():
        with duckdb.connect(
            folder / "statusflow_out" / "statusflow.duckdb", read_only=True
        ) as tables:
            return tables.execute("select count(*) from rpt_objects").fetchall()[0][0]

    with chromium() as browser, opened(browser, server.view({"kind": "started"})) as page:
        before = object_count()
        expect(page.locator("#summary .figures")).to_contain_text(f"{before:,}objects selected")
        (folder / "log.csv").write_text("".join(ROWS[:1100]))
        with exploring(cwd=folder) as second:
            assert second.said.startswith("These results are older than their source")
        # Given the source, a second explorer runs it with the earlier flags.
        with exploring("log.csv", cwd=folder) as second:
            assert "1,099 rows read" in second.said and "Forecast:" not in second.said
        assert object_count() > before
        expect(page.locator("#summary .figures")).to_contain_text(
            f"{object_count():,}objects selected"
        )


def test_it_says_what_to_do_without_results_or_with_old_ones(tmp_path):
    finished = command("explore", "--no-open", cwd=tmp_path)
    assert finished.returncode == 2 and "Name a source" in finished.stderr
    duckdb.connect(tmp_path / "statusflow.duckdb").close()
    finished = command("explore", "--out", ".", "--no-open", cwd=tmp_path)
    assert finished.returncode == 2 and "Run it again" in finished.stderr
