"""Scenarios, levers and delivery dates: in the tables, the summary, the report and the explorer."""

import pandas as pd
import pytest
import yaml
from playwright.sync_api import expect

from dagster_pipeline.errors import InputError
from dagster_pipeline.publishing.summary import summary
from python_models.wording import duration
from tests.support import shop
from tests.support.browser import opened, settle
from tests.support.explorer import exploring
from tests.support.harness import REPOSITORY, run
from tests.support.shop import HOSTILE, QUICKER

WEST = {"kind": "attribute", "name": "region", "values": ["West"]}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return shop.shared_run(tmp_path_factory)


@pytest.fixture(scope="module")
def server(results):
    with exploring("--out", results.settings.out) as server:
        yield server


def local_day(time):
    local = pd.Timestamp(time, tz="UTC").tz_convert(shop.ZONE)
    return f"{local.day} {local:%b %Y}"


def test_an_unknown_status_is_refused_before_any_model_is_built(tmp_path):
    scenarios = {"less": {"shares": {"Paid": {"Backorderd": 0.1}}}}
    with pytest.raises(InputError, match=r"'Backorderd' \(setting scenarios.less\).*'Backordered'"):
        run(tmp_path, REPOSITORY / "data" / "orders.csv", scenarios=scenarios)


def test_no_change_gives_the_forecast_and_a_scenario_is_only_for_its_own_process(results):
    same = results.frame("from rpt_scenarios where scenario = 'nothing'")
    assert same["value"].equals(same["baseline_value"])
    unequal = results.rows("""
        select count(*), count(*) filter (
            (value, value_low, value_high) != (object_count, object_count_low, object_count_high)
        )
        from rpt_scenarios join rpt_total_forecasts using (process, measure, horizon_days)
        where scenario = 'nothing' and includes_arrivals and process = 'orders'
    """)
    assert unequal == [(6, 0)]
    query = "select distinct process from rpt_scenarios where scenario = ?"
    assert results.rows(query, QUICKER) == [("orders",)]


def test_the_baseline_agrees_with_the_history_and_a_shorter_wait_improves_on_it(results):
    query = "from rpt_scenarios where scenario = ? and horizon_days is null"
    figures = results.frame(query, QUICKER).set_index("measure")
    spans = results.frame("from rpt_spans where process = 'orders'").set_index("span")
    median, attainment = figures.loc["cycle_p50_seconds"], figures.loc["attainment"]
    assert median["baseline_value"] == pytest.approx(spans.at["cycle", "p50_seconds"], rel=0.06)
    assert attainment["baseline_value"] == pytest.approx(spans.at[HOSTILE, "attainment"], abs=0.03)
    assert figures.at["cycle_p85_seconds", "change_high"] < 0 < attainment["change_low"]


def test_the_summary_names_the_best_lever_a_date_and_each_scenario(results):
    text = summary(results.settings)
    [(status, seconds)] = results.rows(
        "select status, saved_seconds from rpt_levers where process = 'orders' and lever_rank = 1"
    )
    assert status == HOSTILE
    assert f"A quarter off the wait in {status} would take about {duration(seconds)} (" in text
    date = results.value("""
        select finish_at from rpt_delivery_dates
        where process = 'orders' and object_count = 100 and confidence = 0.85
    """)
    assert f"With 85% confidence, 100 more will have finished by {local_day(date)}," in text
    [line] = [line for line in text.splitlines() if f"What if {QUICKER}: " in line]
    assert "Half of new objects would finish within" in line
    assert "taken as fixed" in text and "taken as fixed" not in line


def test_the_explorer_works_out_a_scenario_as_the_run_did(server, results):
    change = {"waits": {HOSTILE: 0.5}, "shares": {"Placed": {"Cancelled": 0.02}}}
    answer = server.ask("scenario", process="orders", scenario=change)["figures"]
    live = pd.DataFrame(answer["rows"], columns=answer["columns"])
    kept = results.frame("from rpt_scenarios where scenario = ?", QUICKER)
    both = live.astype({"horizon_days": float}).merge(kept, on=["measure", "horizon_days"])
    assert len(both) == len(kept) == 18
    for column in ("value", "value_low", "baseline_value"):
        assert both[f"{column}_x"].tolist() == pytest.approx(both[f"{column}_y"].tolist(), rel=1e-3)


def test_sliders_give_figures_and_the_settings_that_keep_them(browser, server):
    with opened(browser, server.view(process="orders")) as page:
        page.get_by_label(f"Wait in {HOSTILE}").fill("50")
        page.get_by_label("Add a slider").select_option(label="Share of Placed → Cancelled")
        page.get_by_label("Share of Placed → Cancelled").first.fill("2")
        expect(page.locator("#tried pre")).to_contain_text("Cancelled")
        page.reload()
        settle(page)
        [change] = yaml.safe_load(page.locator("#tried pre").inner_text())["scenarios"].values()
        assert change == {"waits": {HOSTILE: 0.5}, "shares": {"Placed": {"Cancelled": 0.02}}}
        kept = page.locator("#what-if > div", has_text=f"Scenario: {QUICKER}").locator("table")
        assert page.locator("#tried table").inner_text() == kept.inner_text()


def test_the_report_gives_a_date_for_any_count_and_a_count_for_any_date(browser, results):
    dates = results.frame("from rpt_delivery_dates where process = 'orders' and object_count = 37")
    dates = dates.sort_values("confidence")["finish_at"]
    with opened(browser, f"{results.settings.report.as_uri()}?process=orders") as page:
        page.get_by_label("When are so many done?").fill("37")
        row = page.locator("#delivery tr", has=page.get_by_text("37", exact=True))
        expect(row.locator("td")).to_have_text(["37", *map(local_day, dates)])

        day = dates.iloc[1].tz_localize("UTC").tz_convert(shop.ZONE).normalize()
        page.get_by_label("How many are done by").fill(f"{day:%Y-%m-%d}")
        query = """
            select max(object_count) from rpt_delivery_dates
            where process = 'orders' and confidence = 0.85 and finish_at <= ?
        """
        count = results.value(query, (day + pd.Timedelta(days=1)).tz_convert(None))
        expect(page.locator("#delivery")).to_contain_text(f", {count} with 85% confidence")


def test_a_selections_dates_agree_with_its_objects_own_chances(browser, server, results):
    expected = results.value("""
        select sum(finish_probability)
        from rpt_object_forecasts join rpt_objects using (process, object_id)
        where process = 'orders' and horizon_days = 30 and (attributes ->> 'region') = 'West'
    """)
    month_ahead = results.value("select as_of from rpt_runs") + pd.Timedelta(days=30)
    rows = server.ask("delivery", process="orders", filters=[WEST])["delivery"]["rows"]
    medians = pd.to_datetime([dates[0] for _, dates in rows])
    assert (medians <= month_ahead).sum() == pytest.approx(expected, abs=2)
    with opened(browser, server.view(WEST, process="orders")) as page:
        page.locator("#delivery").scroll_into_view_if_needed()
        expect(page.locator("#delivery")).to_contain_text(f"these {len(rows)} open objects")
        expect(page.locator("#delivery tbody tr").last.locator("td").first).to_have_text(
            str(len(rows))
        )


def test_the_charts_of_work_in_progress_show_the_tables_objects(server, results):
    bands = server.rows("cumulative_flow", "orders")
    open_count = results.value("select sum(open_count) from rpt_statuses where process = 'orders'")
    assert bands[0]["kind"] == "finished"
    assert bands[-1]["band"] in ("Placed", shop.EMOJI)
    assert sum(band["counts"][-1] for band in bands[1:]) == open_count

    objects = results.frame("""
        select *, epoch((select as_of from rpt_runs) - started_at) as age from rpt_objects
        where process = 'orders' and (attributes ->> 'region') = 'West'
    """).set_index("object_id")
    for query, key, truth in (
        ("cycles", "cycle_seconds", objects["cycle_seconds"].dropna()),
        ("ages", "total_seconds", objects["age"][~objects["is_finished"]]),
    ):
        shown = {row["object_id"]: row[key] for row in server.rows(query, "orders", WEST)}
        assert shown == pytest.approx(truth.to_dict(), abs=1)
