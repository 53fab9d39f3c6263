"""report.html, driven in headless Chromium."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from dagster_pipeline.report import build
from python_models.simulator import demo
from tests.support.browser import chromium
from tests.support.harness import run
from tests.support.scenarios import as_processes

HOSTILE = "</script><b>"
ESCAPES = r'\N &amp; "x"'
REPORT_DOC = Path(__file__).parents[2] / "docs" / "report.md"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder, simulation = tmp_path_factory.mktemp("report"), demo(object_count=2000)
    names = {"Backordered": HOSTILE, "Packed": ESCAPES}
    simulation.schema.query("to != 'Returned'").replace(names).to_csv(
        folder / "schema.csv", index=False
    )
    lonely = pd.DataFrame({"id": ["a"], "to": "Open", "logtime": simulation.as_of})
    log = as_processes({"orders": simulation.log.replace(names), "lonely": lonely})
    flags = {"actor": "actor", "attributes": ("region",), "url": "https://shop.example/{id}"}
    return run(
        folder,
        log,
        process="process",
        success=("Delivered",),
        spans={HOSTILE: {"to": "Delivered", "target": "3 weeks"}},
        schema=folder / "schema.csv",
        **flags,
    )


@pytest.fixture(scope="module")
def browser(results):  # The run comes first: Dagster and Playwright each want the event loop.
    with chromium() as browser:
        yield browser


@contextmanager
def opened(browser, report):
    """A report with its map drawn. The test also fails on a console message or a request."""
    page = browser.new_page()
    address = report.as_uri()
    faults = []
    requested = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: requested.append(request.url))
    page.goto(address)
    page.wait_for_selector("#flow .canvas .edge.kept")
    yield page
    page.close()
    assert faults == []
    assert set(requested) == {address}


@pytest.fixture
def page(browser, results):
    with opened(browser, results.settings.report) as page:
        yield page


@pytest.fixture
def sections_folder(tmp_path, monkeypatch):
    """The sections of a copy of the report's files, which `write_report` then reads."""
    copy = shutil.copytree(build._FOLDER, tmp_path / "report")
    monkeypatch.setattr(build, "_FOLDER", copy)
    return copy / "sections"


def test_users_text_shows_as_text(page):
    nodes = page.locator("#flow .canvas .node text").all_text_contents()
    assert HOSTILE in nodes and ESCAPES in nodes
    expect(page.locator("#summary")).to_contain_text(f"Bottleneck: {HOSTILE}")


def test_summary_agrees_with_the_tables(page, results):
    stuck = results.value("select count(*) from rpt_open_objects where is_stuck")
    expect(page.locator("#summary")).to_contain_text(f"{stuck} stuck")
    expect(page.locator("#stale")).to_contain_text("The source is stale")


def test_drivers_are_listed_and_segments_can_be_chosen(page, results):
    expect(page.locator("#drivers tbody tr").first).to_contain_text(f"passing through {HOSTILE}")
    page.select_option("[name=factor]", "region")
    page.select_option("[name=span]", HOSTILE)
    [(count, attainment)] = results.rows(
        "select object_count, attainment from rpt_segments where level = 'West' and span = ?",
        HOSTILE,
    )
    west = page.locator("#drivers table").last.locator("tr", has_text="West")
    expect(west).to_contain_text(re.compile(f"^West{count}.*{attainment:.0%}"))


def test_targets_agree_with_the_tables(page, results):
    [(attainment, at_risk_count)] = results.rows(
        "select attainment, at_risk_count from rpt_spans where span = ?", HOSTILE
    )
    expect(page.locator("#targets .figures")).to_contain_text(f"{attainment:.0%}met it")
    expect(page.locator("#targets table").first.locator("tbody tr")).to_have_count(at_risk_count)
    expect(page.locator("#chase tbody tr").first).to_contain_text("at risk")


def test_noise_is_hidden_until_toggled_and_violations_stand_out(page):
    expect(page.locator("#flow .canvas .edge.noise")).to_have_count(0)
    expect(page.locator("#flow .canvas .edge.violation title")).to_contain_text(
        ["Shipped → Returned"]
    )
    page.check("[name=noise]")
    expect(page.locator("#flow .canvas .edge.noise").first).to_be_attached()


def test_method_and_layout_switches_redraw_the_map(page, results):
    kept = results.value("select count(*) from rpt_edge_scores where method = 'total' and is_kept")
    page.select_option("[name=method]", "total")
    expect(page.locator("#flow .canvas .edge.kept")).to_have_count(kept)
    page.select_option("[name=layout]", "neato")
    expect(page.locator("#flow .canvas .edge text")).to_have_count(0)
    expect(page.locator("#flow .canvas .edge.kept")).to_have_count(kept)


def test_edge_labels_do_not_collide(page):
    boxes = page.eval_on_selector_all(
        "#flow .canvas :is(.edge, .node) text",
        "all => all.map(text => text.getBoundingClientRect().toJSON())",
    )
    for index, one in enumerate(boxes):
        for other in boxes[:index]:
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 4


def test_clicking_an_edge_shows_its_posterior_waits_and_examples(page):
    page.locator("#flow .canvas .edge", has_text="Placed → Cancelled").locator("text").first.click()
    details = page.locator("#flow aside")
    expect(details).to_contain_text("Placed → Cancelled")
    expect(details.locator("svg")).to_have_count(2)
    expect(details.locator(".examples")).to_contain_text("ORD-")


def test_chase_list_sorts_searches_and_links(page, results):
    [(youngest, url)] = results.rows(
        "select object_id, url from rpt_open_objects where reason is not null order by age_seconds limit 1"
    )
    rows = page.locator("#chase tbody tr")
    page.locator("#chase th button", has_text="Waited").dblclick()
    expect(rows.first.locator("a")).to_have_attribute("href", url)
    page.fill("#chase [type=search]", f"{youngest.lower()} overdue")
    expect(rows).to_have_count(1)


def test_empty_sections_say_why(page):
    page.select_option("[name=process]", label="lonely")
    expect(page.locator("#flow")).to_contain_text("No object has changed its status")
    expect(page.locator("#forecast")).to_contain_text("Too little to forecast")


def test_phone_width_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_lists_are_cut_to_keep_the_file_small(results, tmp_path, monkeypatch):
    usual_data_bytes = build._MOST_DATA_BYTES
    small_data_bytes = 30_000
    monkeypatch.setattr(build, "_MOST_DATA_BYTES", small_data_bytes)
    small_report = tmp_path / "report.html"
    build.write_report(results.settings.published_database, small_report, title="log")

    assert small_report.stat().st_size < results.settings.report.stat().st_size
    bytes_without_data = small_report.stat().st_size - small_data_bytes
    assert bytes_without_data < 2_400_000
    assert bytes_without_data + usual_data_bytes < 8_000_000


def test_every_analysis_has_its_section_and_an_actor_opens_its_community(page):
    for name, text in (
        ("sequence", "The next status"),
        ("outcome", "pooled prediction"),
        ("value", HOSTILE),
    ):
        expect(page.locator(f"#{name}")).to_contain_text(text)
    page.locator("#handoffs .node", has_text="Purchasing").click()
    expect(page.locator("#handoffs")).to_contain_text("The closest partners of Purchasing")


def test_the_docs_example_adds_a_section_that_hides_when_empty(
    browser, results, sections_folder, tmp_path
):
    doc = REPORT_DOC.read_text(encoding="utf-8")
    for language in ("sql", "js"):
        [example] = re.findall(rf"```{language}\n(.*?)```", doc, re.DOTALL)
        (sections_folder / f"35_rework.{language}").write_text(example, encoding="utf-8")
    report = tmp_path / "report.html"
    build.write_report(results.settings.published_database, report, title="log")
    reworked = results.rows(
        "select status from rpt_statuses where rework_rate > 0 order by rework_rate desc, status"
    )
    assert reworked

    with opened(browser, report) as page:
        section_and_link = page.locator("#waits + #rework, nav [href='#rework']")
        expect(section_and_link).to_have_count(2)
        expect(page.locator("#rework td:first-child")).to_have_text([row[0] for row in reworked])
        page.select_option("[name=process]", label="lonely")
        expect(section_and_link).to_have_count(0)


def test_a_query_cannot_take_the_name_of_another(results, sections_folder, tmp_path):
    (sections_folder / "35_new.sql").write_text("-- name: edges\nselect 1;\n")
    with pytest.raises(ValueError, match="Two queries are named edges"):
        build.write_report(results.settings.published_database, tmp_path / "out.html", title="log")
