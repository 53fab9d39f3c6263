"""report.html, driven in headless Chromium."""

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
        schema=folder / "schema.csv",
        **flags,
    )


@pytest.fixture(scope="module")
def browser(results):  # The run comes first: Dagster and Playwright each want the event loop.
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, results):
    """The open report. Each test also fails on a console error or a request."""
    page, faults = browser.new_page(), []
    address = results.settings.report.as_uri()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: request.url == address or faults.append(request.url))
    page.goto(address)
    page.wait_for_selector("#flow .canvas .edge.kept")
    yield page
    page.close()
    assert faults == []


def test_users_text_shows_as_text(page):
    nodes = page.locator("#flow .canvas .node text").all_text_contents()
    assert HOSTILE in nodes and ESCAPES in nodes
    expect(page.locator("#summary")).to_contain_text(f"Bottleneck: {HOSTILE}")


def test_summary_agrees_with_the_tables(page, results):
    stuck = results.value("select count(*) from rpt_open_objects where is_stuck")
    expect(page.locator("#summary")).to_contain_text(f"{stuck} stuck")
    expect(page.locator("#stale")).to_contain_text("The source is stale")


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


def test_lists_are_cut_to_keep_the_file_small(results, monkeypatch):
    whole = results.settings.report.stat().st_size
    monkeypatch.setattr(build, "_DATA_BYTES", 30_000)
    build.write_report(results.settings.published_database, results.settings.report, title="log")
    without_data = results.settings.report.stat().st_size - 30_000
    assert without_data + 30_000 < whole and without_data < 2_400_000
    monkeypatch.undo()
    assert without_data + build._DATA_BYTES < 8_000_000


def test_every_analysis_has_its_section_and_an_actor_opens_its_community(page):
    for name, text in (
        ("sequence", "The next status"),
        ("outcome", "pooled prediction"),
        ("value", HOSTILE),
    ):
        expect(page.locator(f"#{name}")).to_contain_text(text)
    page.locator("#handoffs .node", has_text="Purchasing").click()
    expect(page.locator("#handoffs")).to_contain_text("The closest partners of Purchasing")
