"""The report in headless Chromium: as the mailed file and, where it could differ, served live."""

import re
import shutil
from pathlib import Path
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
from playwright.sync_api import expect

from dagster_pipeline.report import build
from tests.support import shop
from tests.support.browser import downloaded, opened, settle
from tests.support.explorer import exploring
from tests.support.shop import ESCAPES, HOSTILE

REPORT_DOC = Path(__file__).parents[2] / "docs" / "report.md"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return shop.shared_run(tmp_path_factory)


@pytest.fixture(scope="module")
def file(results):
    return results.settings.report.as_uri()


@pytest.fixture(scope="module")
def live(results):
    with exploring("--out", results.settings.out) as server:
        yield f"{server.address}/"


@pytest.fixture(params=["file", "live"])
def address(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def unchanged_page(browser, file):
    """For tests that only look."""
    with opened(browser, f"{file}?process=orders") as page:
        yield page


@pytest.fixture
def page(browser, file):
    with opened(browser, f"{file}?process=orders") as page:
        yield page


@pytest.fixture
def sections_folder(tmp_path, monkeypatch):
    """The sections of a copy of the report's files, which `write_report` then reads."""
    copy = shutil.copytree(build._FOLDER, tmp_path / "report")
    monkeypatch.setattr(build, "_FOLDER", copy)
    return copy / "sections"


def test_users_text_shows_as_text(unchanged_page):
    page = unchanged_page
    nodes = page.locator("#flow .canvas .node text").all_text_contents()
    assert HOSTILE in nodes and ESCAPES in nodes
    expect(page.locator("#summary")).to_contain_text(f"Bottleneck: {HOSTILE}")
    expect(page.locator("#summary")).to_contain_text(f"Picking → {ESCAPES} → Shipped")


def test_summary_agrees_with_the_tables(unchanged_page, results):
    page = unchanged_page
    stuck = results.value(
        "select count(*) from rpt_open_objects where is_stuck and process = 'orders'"
    )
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


def test_targets_agree_with_the_tables(unchanged_page, results):
    page = unchanged_page
    [(attainment, at_risk_count)] = results.rows(
        "select attainment, at_risk_count from rpt_spans where span = ? and process = 'orders'",
        HOSTILE,
    )
    expect(page.locator("#targets .figures")).to_contain_text(f"{attainment:.0%}met it")
    expect(page.locator("#targets .pager")).to_contain_text(re.compile(rf"\b{at_risk_count}(?!\d)"))
    expect(page.locator("#chase tbody tr").first).to_contain_text("at risk")


def test_noise_is_hidden_until_toggled_and_violations_stand_out(page):
    expect(page.locator("#flow .canvas .edge.noise")).to_have_count(0)
    expect(page.locator("#flow .canvas .edge.violation title")).to_contain_text(
        ["Shipped → Returned"]
    )
    page.check("[name=noise]")
    expect(page.locator("#flow .canvas .edge.noise").first).to_be_attached()


def test_method_and_layout_switches_redraw_the_map(page, results):
    kept = results.value(
        "select count(*) from rpt_edge_scores where method = 'total' and is_kept and process = 'orders'"
    )
    page.select_option("[name=method]", "total")
    expect(page.locator("#flow .canvas .edge.kept")).to_have_count(kept)
    page.select_option("[name=layout]", "neato")
    expect(page.locator("#flow .canvas .edge text")).to_have_count(0)
    expect(page.locator("#flow .canvas .edge.kept")).to_have_count(kept)


def test_edge_labels_do_not_collide(unchanged_page):
    page = unchanged_page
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


def test_empty_sections_say_why(page):
    page.select_option("[name=process]", label="lonely")
    expect(page.locator("#flow")).to_contain_text("No object has changed its status")
    expect(page.locator("#forecast")).to_contain_text("Too little to forecast")


def test_lists_are_cut_to_keep_the_file_small(results, tmp_path, monkeypatch):
    usual_data_bytes = build._MOST_DATA_BYTES
    small_data_bytes = 30_000
    monkeypatch.setattr(build, "_MOST_DATA_BYTES", small_data_bytes)
    small_report = tmp_path / "report.html"
    build.write_report(results.settings.published_database, small_report, title="log")

    assert small_report.stat().st_size < results.settings.report.stat().st_size
    bytes_without_data = small_report.stat().st_size - small_data_bytes
    assert bytes_without_data < 2_400_000
    assert '"isCut":true' in small_report.read_text(encoding="utf-8")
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
        "select status from rpt_statuses where process = 'orders' and rework_rate > 0 order by rework_rate desc, status"
    )
    assert reworked

    with opened(browser, f"{report.as_uri()}?process=orders") as page:
        section_and_link = page.locator("#waits + #rework, nav [href='#rework']")
        expect(section_and_link).to_have_count(2)
        expect(page.locator("#rework td:first-child")).to_have_text([row[0] for row in reworked])
        page.select_option("[name=process]", label="lonely")
        expect(section_and_link).to_have_count(0)


def test_a_query_cannot_take_the_name_of_another(results, sections_folder, tmp_path):
    (sections_folder / "35_new.sql").write_text("-- name: edges\nselect 1;\n")
    with pytest.raises(ValueError, match="Two queries are named edges"):
        build.write_report(results.settings.published_database, tmp_path / "out.html", title="log")


def test_back_reload_and_links_keep_the_process_and_the_switches(browser, address, results):
    counts = dict(results.rows("select process, count(*) from rpt_objects group by process"))

    def check_shows(process):
        expect(page.locator("#summary .figures")).to_contain_text(
            f"{counts[process]:,}objects in all"
        )
        expect(page.locator("[name=process]")).to_have_value(process)

    with opened(browser, address) as page:
        page.select_option("[name=process]", "tangled")
        check_shows("tangled")
        page.select_option("[name=layout]", "neato")
        page.click("nav [href='#waits']")
        page.reload()
        check_shows("tangled")
        expect(page.locator("[name=layout]")).to_have_value("neato")
        page.go_back()
        page.go_back()
        check_shows("backlog")


def test_the_keyboard_chooses_an_edge_and_leaves_the_map(page):
    page.locator("#flow .edge", has_text="Placed → Cancelled").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#flow aside h3").first).to_have_text("Placed → Cancelled")
    for _ in range(page.locator("#flow .canvas .clickable").count() + 1):
        page.keyboard.press("Tab")
    expect(page.locator("#flow .canvas:focus-within")).to_have_count(0)


def is_inside(inner, outer):
    inner, outer = inner.bounding_box(), outer.bounding_box()
    return all(
        outer[start] <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_tangled_map_opens_readable_at_its_start_and_zooms_pans_and_thins(browser, file, device):
    with opened(browser, f"{file}?process=tangled&statuses=27&detail=99", **device) as page:
        canvas, boxes = page.locator("#flow .canvas"), page.locator("#flow .node.box")
        start, end = (page.locator("#flow .node.round", has_text=name) for name in ("Start", "End"))
        canvas.scroll_into_view_if_needed()
        assert boxes.count() > 20
        font_pixels = "text => text.getAttribute('font-size') * text.getScreenCTM().a"
        assert boxes.first.locator("text").first.evaluate(font_pixels) >= 10.9
        assert is_inside(start, canvas) and not is_inside(end, canvas)

        box = canvas.bounding_box()
        page.mouse.move(box["x"] + 9, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + 9, box["y"] + box["height"] / 2 - 150)
        page.mouse.up()
        assert not is_inside(start, canvas)
        canvas.get_by_text("Fit").click()
        assert is_inside(start, canvas) and is_inside(end, canvas)
        fitted_width = start.bounding_box()["width"]
        canvas.get_by_label("Zoom in").click()
        assert start.bounding_box()["width"] > 1.3 * fitted_width

        page.fill("[name=statuses]", "6")
        expect(boxes).to_have_count(6)


def test_chase_list_reaches_filters_sorts_and_saves_all_its_rows(browser, address, results):
    chased = results.frame(
        "from rpt_open_objects where process = 'backlog' and reason is not null order by chase_rank"
    )
    assert len(chased) > 2000 and {"T-20", "T-2016"} <= set(chased["object_id"])
    with opened(browser, f"{address}?process=backlog") as page:
        ids = page.locator("#chase tbody td:first-child")
        last = chased["object_id"][chased["object_id"].str.startswith("T-")].iloc[-1]
        for typed, wanted in ((last.lower(), last), ("T-20", "T-20"), ("2016", "T-2016")):
            page.fill("#chase [type=search]", typed)
            expect(ids).to_have_text([wanted])
        page.fill("#chase [type=search]", "")

        page.select_option("#chase [name=state]", "stuck")
        expect(page.locator("#chase .pager")).to_contain_text(f"of {chased['is_stuck'].sum():,}")
        page.get_by_role("button", name="Why", exact=True).click()
        stuck = chased[chased["is_stuck"]]
        longest_past = stuck.loc[stuck["due_at"].fillna(stuck["overdue_since_at"]).idxmin()]
        expect(ids.first).to_have_text(longest_past["object_id"])

        saved = downloaded(page, "#chase")
        assert len(saved) == len(stuck) and set(saved["status"]) == {"Open"}
        assert {f"'{shop.FORMULA_ID}", shop.LONG_ID} <= set(saved["object_id"])
        local_time = longest_past["last_activity_at"] + pd.Timedelta(hours=9)
        assert saved["last_activity_at"][0] == f"{local_time:%Y-%m-%d %H:%M:%S}"

        page.fill("#chase [type=search]", "urn:order")
        expect(ids).to_have_text([shop.LONG_ID])
        assert ids.evaluate(
            "cell => cell.scrollWidth <= cell.clientWidth && cell.clientWidth < 300"
        )


def test_the_file_links_each_object_to_its_system(unchanged_page, results):
    url = results.value(
        "select url from rpt_open_objects where process = 'orders' and chase_rank = 1"
    )
    expect(unchanged_page.locator("#chase tbody a").first).to_have_attribute("href", url)


def test_the_month_ahead_and_each_open_objects_chance_and_value_are_listed(unchanged_page, results):
    page = unchanged_page
    [(mean, low, high)] = results.rows("""
        select object_count, object_count_low, object_count_high from rpt_total_forecasts
        where process = 'orders' and horizon_days = 30 and measure = 'finished' and not includes_arrivals
    """)
    month = page.locator("#forecast tr", has_text="30 days").first
    expect(month).to_contain_text(f"{mean:.0f} ({low:.0f} to {high:.0f})")
    [(object_id, chance)] = results.rows("""
        select object_id, probability from rpt_object_values
        where process = 'orders' and not has_succeeded order by expected_value desc limit 1
    """)
    values = page.locator("#value table").last
    expect(values.locator("th")).to_contain_text(["order value"])
    expect(values.locator("tbody tr").first).to_contain_text(
        re.compile(f"^{object_id}.*{chance:.0%}")
    )


def test_jargon_is_folded_away_and_times_are_in_the_reporting_zone(unchanged_page, results):
    jargon = re.compile(r"\b(nats|tau|Brier|Kamada)\b")
    assert jargon.search(unchanged_page.text_content("main"))
    assert not jargon.search(unchanged_page.inner_text("main"))
    as_of = pd.Timestamp(results.value("select as_of from rpt_runs"), tz="UTC")
    local = as_of.astimezone(ZoneInfo(shop.ZONE))
    expect(unchanged_page.locator("#subtitle")).to_have_text(
        f"As of {local.day} {local:%b %Y, %H:%M}. Times are in {shop.ZONE}."
    )


def test_every_chart_gives_values_under_the_pointer(page):
    for summary in page.locator(".fold > summary").all():
        summary.click()
    page.wait_for_function("() => !document.querySelector('.chart:empty')")
    assert page.locator(".chart").count() > 30
    expect(page.locator(".chart:not(:has([aria-label=tip]))")).to_have_count(0)
    backlog_chart = page.locator("#forecast .multiples .chart").first
    backlog_chart.hover()
    expect(backlog_chart.locator("[aria-label=tip]")).to_contain_text("2025")


def test_odd_steps_and_bad_rows_show_what_is_wrong_with_them(unchanged_page, results):
    page = unchanged_page
    expect(page.locator("#quality table").first).to_contain_text(
        f"unreadable timeORD-1Paid{shop.BAD_TIME}"
    )

    def steps(object_id, first, last):
        path = "select status from fct_stays where object_id = ? and step between ? and ? order by step"
        return " → ".join(status for (status,) in results.rows(path, object_id, first, last))

    [(odd_id, step)] = results.rows(
        "select object_id, oddest_step from rpt_path_anomalies where process = 'orders' "
        "and oddest_step > 2 order by surprise desc, object_id limit 1"
    )
    expect(page.locator("#sequence tr", has_text=odd_id)).to_contain_text(
        steps(odd_id, step - 2, step + 1)
    )
    odds = re.findall(r"1 in ([\d,]+\w?)", page.locator("#sequence table").first.inner_text())
    assert odds and all(int(number.replace(",", "")) <= 2000 for number in odds)

    [(suspect_id, step)] = results.rows(
        "select object_id, step from rpt_suspect_events where process = 'orders' "
        "order by event_at desc, object_id, step limit 1"
    )
    expect(page.locator("#quality table").last.locator("tbody tr").first).to_contain_text(
        f"{steps(suspect_id, step - 1, step + 1)}The path fits the usual flow with"
    )


def test_emoji_stay_whole_and_inside_their_box(unchanged_page):
    node = unchanged_page.locator("#flow .node", has_text="Payment")
    lines = node.locator("text").all()
    assert "".join(line.text_content() for line in lines[:-1]).replace(
        " ", ""
    ) == shop.EMOJI.replace(" ", "")
    assert all(is_inside(line, node.locator("path").last) for line in lines)


def test_on_a_phone_nothing_scrolls_sideways_and_details_are_on_screen(browser, address):
    with opened(browser, f"{address}?process=orders", **PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        page.locator("#flow .edge", has_text="Placed → Paid").locator("text").first.tap()
        settle(page)
        expect(page.locator("#flow aside h3").first).to_have_text("Placed → Paid")
        expect(page.locator("#flow aside h3").first).to_be_in_viewport(ratio=1)


def test_dark_mode_is_dark_and_printing_is_light_and_crops_nothing(browser, file):
    def lightness(selector, colour):
        text = page.locator(selector).first.evaluate(f"one => getComputedStyle(one).{colour}")
        return sum(map(int, re.findall(r"\d+", text)[:3])) / 765

    with opened(browser, f"{file}?process=orders", color_scheme="dark") as page:
        assert lightness("section", "backgroundColor") < 0.2
        assert min(lightness("h2", "color"), lightness("#flow .box text", "fill")) > 0.8
        page.locator("#flow").get_by_label("Zoom in").click(click_count=3)
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 703, "height": 1030})  # A4 less its margins.
        assert lightness("h2", "color") < 0.2
        canvas = page.locator("#flow .canvas")
        assert all(is_inside(name, canvas) for name in page.locator("#flow .node text").all())
        overflowing = """() => [...document.querySelectorAll('section, .table')]
            .filter(one => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 1)
            .map(one => one.closest('section').id)"""
        assert page.evaluate(overflowing) == []
