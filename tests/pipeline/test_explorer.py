"""The explorer's page in headless Chromium. Each figure is checked against SQL of the test's own."""

import re

import pytest
from playwright.sync_api import expect

from python_models.wording import duration
from tests.support import shop
from tests.support.browser import downloaded, opened, settle
from tests.support.explorer import exploring
from tests.support.selections import OWN_SQL, ids_of
from tests.support.shop import HOSTILE

WEST = {"kind": "attribute", "name": "region", "values": ["West"]}
IN_THE_WEST = "(attributes ->> 'region') = 'West'"


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return shop.shared_run(tmp_path_factory)


@pytest.fixture(scope="module")
def server(results):
    with exploring("--out", results.settings.out) as server:
        yield server


@pytest.fixture
def page(browser, server):
    with opened(browser, server.view(process="orders")) as page:
        yield page


def listed_ids(server, *filters):
    saved = server.get("csv", process="orders", filters=filters, queries=["object_list"])
    return {line.split(",")[0].strip('"') for line in saved.decode().splitlines()[1:]}


@pytest.mark.parametrize(("one", "condition"), OWN_SQL, ids=[one["kind"] for one, _ in OWN_SQL])
def test_each_filter_and_its_opposite_select_the_right_objects(server, results, one, condition):
    wanted, everything = ids_of(results, condition), ids_of(results, "true")
    assert 0 < len(wanted) < len(everything)
    assert listed_ids(server, one) == wanted
    assert listed_ids(server, one | {"not": True}) == everything - wanted


@pytest.mark.parametrize(
    ("query", "left_out"),
    [
        ("objects", []),
        ("statuses", ["p50_seconds", "start_share"]),
        ("edges", ["median_seconds", "p90_seconds", "allows_for_open", "share", "expected_noise"]),
        ("wait_bins", []),
        ("spans", ["reached_share"]),
        ("segments", ["success_share"]),
        ("weeks", []),
        ("chase", []),
        ("pipeline", []),
        ("actors", []),
        ("routes", []),
        ("ping_pongs", []),
    ],
)
def test_a_filter_that_keeps_every_object_gives_the_runs_own_figures(server, query, left_out):
    """Those left out come from a model of the whole process."""

    def figures(*filters):
        rows = server.rows(query, "orders", *filters)
        return [
            {name: row[name] for name in row if not name.startswith(tuple(left_out))}
            for row in rows
        ]

    assert figures() and figures({"kind": "started"}) == figures()


def check_total(page, results, condition):
    selected_count = len(ids_of(results, condition))
    expect(page.locator("#filters .total").first).to_have_text(
        f"{selected_count:,} of 2,000 objects"
    )
    settle(page)
    expect(page.locator("#summary .figures")).to_contain_text(f"{selected_count:,}objects selected")


def add_filter(page, kind):
    page.locator("#filters").get_by_text("Add a filter").first.click()
    page.select_option("dialog [name=kind]", kind)


def test_filters_from_the_form_combine_redraw_every_view_and_live_in_the_address(page, results):
    add_filter(page, "attribute")
    page.select_option("dialog [name=name]", "region")
    page.check("dialog [value=West]")
    page.click("dialog .primary")
    check_total(page, results, IN_THE_WEST)
    add_filter(page, "weight")
    page.fill("dialog [name=at_least]", "200")
    page.check("dialog [name=not]")
    page.click("dialog .primary")
    both = f"{IN_THE_WEST} and weight < 200"
    check_total(page, results, both)
    expect(page.locator(".chip").last).to_contain_text("not (order value 200 or more)")

    selected = (
        f"object_id in (select object_id from rpt_objects where process = 'orders' and {both})"
    )
    edges = results.rows(f"""
        select from_status, to_status, count(*), median(duration_seconds) from fct_transitions
        where {selected} group by all order by 3 desc limit 6
    """)
    titles = page.locator("#flow .edge title").all_text_contents()
    for from_status, to_status, moves, seconds in edges:
        assert f"{from_status} → {to_status}: {moves:,} moves, {duration(round(seconds))}" in titles
    chased = results.value(f"select count(reason) from rpt_open_objects where {selected}")
    expect(page.locator("#chase .pager")).to_contain_text(re.compile(rf"\b{chased}(?!\d)"))
    expect(page.locator("#certainty .whole")).to_be_visible()
    expect(page.locator("#chase .whole")).to_have_count(0)

    page.reload()
    check_total(page, results, both)
    page.go_back()
    check_total(page, results, IN_THE_WEST)
    page.click(".chip button")
    expect(page.locator("#summary .figures")).to_contain_text("2,000objects in all")
    expect(page.locator("#certainty .whole")).to_be_hidden()


def test_a_click_on_an_edge_a_status_a_bar_a_path_or_a_driver_adds_its_filter(page, results):
    def visits(status):
        return f"object_id in (select object_id from fct_stays where status = '{status}')"

    path = results.value(
        "select path from fct_variants where process = 'orders' and variant_rank = 1"
    )
    clicks = {
        "#flow .edge:has-text('Placed → Cancelled') text": """object_id in (
            select object_id from fct_transitions where from_status = 'Placed' and to_status = 'Cancelled'
        )""",
        "#flow .node:has-text('Returned') text": visits("Returned"),
        "#waits .bars button:has-text('Shipped')": visits("Shipped"),
        "#paths button.filter": f"""object_id in (
            select object_id from fct_stays group by object_id
            having string_agg(status, ' > ' order by step) = '{path}'
        )""",
        "#drivers button.filter:has-text('Economy')": "(attributes ->> 'priority') = 'Economy'",
    }
    for selector, condition in clicks.items():
        page.locator(selector).first.click()
        check_total(page, results, condition)
        page.go_back()
        expect(page.locator(".chip")).to_have_count(0)
        settle(page)


def test_a_click_on_a_bar_of_a_chart_selects_as_many_objects_as_its_tip_says(page):
    histogram = page.locator("#waits .multiples > div", has_text="Placed → Paid").locator(".chart")
    histogram.hover()
    expect(histogram.locator("[aria-label=tip]")).to_contain_text("moves")
    [moves] = re.findall(r"([\d,]+) moves", histogram.locator("[aria-label=tip]").text_content())
    histogram.click()
    expect(page.locator("#filters .total")).to_have_text(f"{moves} of 2,000 objects")


def test_numbers_lead_to_lists_that_sort_page_and_download(browser, server, results):
    with opened(browser, server.view(WEST, process="orders")) as page:
        # Each link that is a plain count of objects has that many behind it.
        links = page.locator(":is(#summary .figures, #paths, #targets .figures) a.objects")
        counts = links.evaluate_all("""links => Promise.all(
            links.filter(link => /^[\\d,]+$/.test(link.textContent)).map(async link => {
                const filters = new URL(link.href).searchParams.getAll('filter').map(JSON.parse);
                const { selection } = await results.rowsOf({ process: 'orders', filters }, ['selection']);
                return [Number(link.textContent.replace(',', '')), selection[0].object_count];
            })
        )""")
        assert len(counts) > 15 and all(shown == listed for shown, listed in counts)

        page.locator("#summary .figures a").last.click()
        wanted = results.frame(
            f"from rpt_objects where {IN_THE_WEST} order by weight desc, object_id"
        )
        ids = page.locator("#objects td:first-child")
        page.get_by_role("button", name="order value").click()
        expect(ids).to_have_text(list(wanted["object_id"][:50]))
        page.locator("#objects").get_by_text("Next").click()
        expect(ids).to_have_text(list(wanted["object_id"][50:100]))
        expect(page.locator("#objects [name=Next]")).to_be_focused()
        page.reload()
        expect(ids).to_have_text(list(wanted["object_id"][50:100]))
        saved = downloaded(page, "#objects")
        assert list(saved["object_id"]) == list(wanted["object_id"])
        assert list(saved["weight"].astype(float)) == list(wanted["weight"])
        assert set(saved["region"]) == {"West"}


def test_any_object_is_found_by_id_and_has_its_timeline_owners_and_outlook(
    browser, server, results
):
    [(object_id, reason, chance)] = results.rows("""
        select object_id, reason, probability
        from rpt_open_objects join rpt_outcome_predictions using (process, object_id)
        where process = 'orders' and is_overdue and status = 'Shipped' and not has_succeeded
        order by chase_rank limit 1
    """)
    stays = results.rows(
        """select status, duration_seconds, p50_seconds from fct_stays left join rpt_waits
        on fct_stays.process = rpt_waits.process and status = from_status and to_status is null
        where object_id = ? order by step""",
        object_id,
    )
    receivers = results.rows(
        "select to_actor from fct_handoffs where object_id = ? order by event_number", object_id
    )
    with opened(browser, server.view(process="lonely")) as page:
        page.fill("[name=find]", f" {object_id.lower()} ")
        page.keyboard.press("Enter")
        expect(page.locator("#object h2")).to_have_text(object_id)
        expect(page.locator("[name=process]")).to_have_value("orders")
        expect(page.locator("#object .sentences")).to_contain_text(f"Chase it: {reason}.")
        expect(page.locator("#object .sentences")).to_contain_text(f"Success: {chance:.0%} likely")
        timeline, owners = (page.locator("#object tbody").nth(index) for index in (0, 1))
        expect(timeline.locator("td:nth-child(2)")).to_have_text([status for status, *_ in stays])
        _, seconds, usual_seconds = stays[0]
        expect(timeline.locator("tr").first).to_contain_text(
            duration(seconds) + duration(usual_seconds)
        )
        expect(timeline.locator("tr").last).to_contain_text("longer than")
        assert owners.locator("td:first-child").all_text_contents()[1:] == [
            name for (name,) in receivers
        ]

        for typed, heading in ((shop.FORMULA_ID, shop.FORMULA_ID), ("ORD-", "Objects")):
            page.fill("[name=find]", typed)
            page.keyboard.press("Enter")
            expect(page.locator("#page h2")).to_have_text(heading)
        expect(page.locator("#objects .pager")).to_contain_text("of 2,000")  # In another process.


def test_a_comparison_marks_a_real_difference_and_no_other(browser, server, results):
    """In the simulation, priority changes waits and no shares. Region and time change nothing."""
    economy = {"kind": "attribute", "name": "priority", "values": ["Economy"]}
    with opened(browser, server.view(economy, process="orders")) as page:
        page.locator("#filters").get_by_text("Compare").click()
        page.click("dialog .primary")
        expect(page.locator("#compare .edge.more", has_text=f"{HOSTILE} → Picking")).to_have_count(
            1
        )
        expect(page.locator("#compare .edge:is(.less, .mixed)")).to_have_count(0)
        expect(page.locator("#compare td", has_text="share of exits")).to_have_count(0)
        moves = results.rows("""
            select count(*) from fct_transitions join rpt_objects using (process, object_id)
            where from_status = 'Placed' and to_status = 'Paid'
            group by (attributes ->> 'priority') = 'Economy' order by 1
        """)
        row = page.locator("#compare tr", has_text="Placed → Paid")
        expect(row.locator("a")).to_have_text([f"{count:,}" for (count,) in moves])

        page.get_by_text("Stop comparing").click()
        page.click(".chip button")
        page.locator("#filters").get_by_text("Compare").click()
        page.fill("dialog [name=first_day]", "2025-11-01")
        page.click("dialog .primary")
        expect(page.locator("#compare")).to_contain_text("No edge differs by more than chance")
        recent_count = len(ids_of(results, "started_at >= '2025-10-31 15:00'"))
        expect(page.locator("#filters .total")).to_have_text(
            [f"{count:,} of 2,000 objects" for count in (recent_count, 2000 - recent_count)]
        )


def test_a_selection_of_nothing_or_a_mistyped_address_says_so(browser, server):
    nothing = {"kind": "passes", "values": ["'; drop table rpt_runs; --"]}
    with opened(browser, server.view(nothing, process="orders", compare="on")) as page:
        expect(page.locator("#flow")).to_contain_text("No object passes the filters.")
        expect(page.locator("#compare")).to_contain_text("One side has no objects")
    page = browser.new_page()
    page.goto(server.view(process="orders", filter='{"kind": "pas'))
    expect(page.locator("#summary")).to_contain_text(
        "This address is not one that the explorer makes"
    )
    page.click(".chip button")
    expect(page.locator("#summary")).to_contain_text("objects in all")
    page.close()
