"""What the page can ask, each as a function from the results and a request to its answer."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from dagster_pipeline.errors import InputError
from dagster_pipeline.explorer.filters import Filter
from dagster_pipeline.explorer.lists import FullList, ListView
from dagster_pipeline.explorer.results import LIST_ROWS, Results
from dagster_pipeline.report.build import section_queries
from dagster_pipeline.report.headlines import selection_headlines
from dagster_pipeline.report.queries import Table, named_queries, page_table, run_query
from dagster_pipeline.settings.scenarios import Scenario
from python_models.scenarios.change import Change

PAGES = Path(__file__).with_name("pages")


class Question(BaseModel):
    """All that a request can say. `queries` are names, and `name` is a parameter for them."""

    model_config = ConfigDict(extra="forbid")

    process: str = ""
    filters: tuple[Filter, ...] = ()
    against: tuple[Filter, ...] = ()
    queries: tuple[str, ...] = ()
    name: str | None = None
    view: ListView = ListView()
    scenario: Scenario | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        """What a named query may read."""
        return {"process": self.process, "name": self.name, "list_rows": LIST_ROWS}


def run(results: Results, _question: Question) -> dict[str, Any]:
    """Which run this is, and its processes."""
    return {"version": results.version, "source": results.source, "processes": results.processes}


def whole_process(results: Results, question: Question) -> dict[str, Table]:
    """The rows of every section, with no filter."""
    return results.whole_process(question.process)


def rows(results: Results, question: Question) -> dict[str, Table]:
    """The rows of some named queries, for a selection."""
    selection = results.selection(question.process, question.filters)
    tables = {}
    for name in question.queries:
        if name == "headlines":
            sentences = selection_headlines(selection, question.process)
            tables[name] = Table(columns=["topic", "text"], rows=sentences)
        else:
            result = run_query(selection, _query(name), question.parameters)
            tables[name] = page_table(result, results.zone)
    return tables


def list_page(results: Results, question: Question) -> dict[str, Any]:
    """One page of a long list."""
    return full_list(results, question).page()


def full_list(results: Results, question: Question) -> FullList:
    """The list that a question names."""
    if len(question.queries) != 1:
        raise InputError("A list is the rows of one query.")
    selection = results.selection(question.process, question.filters)
    return FullList(selection, _query(question.queries[0]), question.parameters, question.view)


def comparison(results: Results, question: Question) -> dict[str, Table]:
    """Each edge's share and wait in two selections, and whether they differ by more than chance."""
    from python_models.flow.comparison import compare_edges  # SciPy would slow the server's start.

    sides = [
        results.selection(question.process, filters)
        for filters in (question.filters, question.against)
    ]
    stays = [side.execute(_query("compared_stays")).df() for side in sides]
    edges = sides[0].connection.register("compared", compare_edges(*stays))
    return {"compared_edges": page_table(edges.execute("from compared"), results.zone)}


def prepare(results: Results, question: Question) -> None:
    """Start fitting the process's model, since the reader may soon ask it something."""
    results.planning(question.process)


def scenario(results: Results, question: Question) -> dict[str, Table]:
    """A change's figures beside the baseline's, for the whole process."""
    change = question.scenario.change if question.scenario else Change()
    whole = results.selection(question.process, ())
    figures = results.planning(question.process).scenario(whole, change)
    connection = whole.connection.register("figures", figures)
    return {"figures": page_table(connection.execute("from figures"), results.zone)}


def delivery(results: Results, question: Question) -> dict[str, Table]:
    """The dates by which each number of a selection's open objects will have finished."""
    planning = results.planning(question.process)
    selection = results.selection(question.process, question.filters)
    selection.connection.register("selected_dates", planning.delivery_dates(selection))
    dates = selection.execute(_query("selected_delivery"))
    return {"delivery": page_table(dates, results.zone)}


@cache
def _queries() -> dict[str, str]:
    return section_queries() | named_queries(PAGES.glob("*.sql"))


def _query(name: str) -> str:
    if name not in _queries():
        raise InputError("There is no query of that name.")
    return _queries()[name]
