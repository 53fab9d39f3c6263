"""The explorer's web application. It answers only GET, and only under this machine's own names."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import duckdb
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.explorer import answers
from dagster_pipeline.explorer.answers import Question
from dagster_pipeline.explorer.results import Results, version_of
from dagster_pipeline.report.build import page

HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_ANSWERS = {
    "run": answers.run,
    "process": answers.whole_process,
    "rows": answers.rows,
    "list": answers.list_page,
    "comparison": answers.comparison,
    "prepare": answers.prepare,
    "scenario": answers.scenario,
    "delivery": answers.delivery,
}
_INTERRUPT_SECONDS = 0.02  # An answer takes several queries, and an interrupt stops only one.

_Answer = TypeVar("_Answer")


class Explorer:
    """Answers one question at a time, from the latest run. DuckDB gives each all the cores."""

    def __init__(self, database: Path, scratch: Path) -> None:
        self._database, self._scratch = database, scratch
        self._results: Results | None = Results(database, scratch)
        self._turn = asyncio.Lock()

    def application(self) -> Starlette:
        """What a server runs."""
        routes = [
            Route("/", self._page),
            Route("/api/version", self._version),
            Route("/api/csv", self._csv),
            *(Route(f"/api/{name}", self._json(answer)) for name, answer in _ANSWERS.items()),
        ]
        return Starlette(
            routes=routes,
            middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])],
            exception_handlers=dict.fromkeys(
                [InputError, RunError, ValidationError, duckdb.Error], _explain
            ),
        )

    def _page(self, _request: Request) -> Response:
        html = page(title="Explorer", live_files=answers.PAGES.iterdir())
        return HTMLResponse(html, headers=_HEADERS)

    def _version(self, _request: Request) -> Response:
        return JSONResponse(version_of(self._database), headers=_HEADERS)

    def _json(
        self, answer: Callable[[Results, Question], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(await self._answer(request, answer), headers=_HEADERS)

        return endpoint

    async def _csv(self, request: Request) -> Response:
        """By way of a file, so that a slow download holds up no other question."""
        path = self._scratch / f"{uuid4()}.csv"

        def write(results: Results, question: Question) -> str:
            answers.full_list(results, question).write_csv(path)
            return f"{question.queries[0]}.csv"

        name = await self._answer(request, write)
        remove = BackgroundTask(path.unlink)
        return FileResponse(path, filename=name, headers=_HEADERS, background=remove)

    async def _answer(
        self, request: Request, answer: Callable[[Results, Question], _Answer]
    ) -> _Answer:
        """Work in a thread, and stop once the browser no longer waits, as after a further click."""
        question = Question.model_validate_json(request.query_params.get("question", "{}"))
        async with self._turn:
            work = asyncio.create_task(asyncio.to_thread(lambda: answer(self._latest(), question)))
            while not (await asyncio.wait([work], timeout=_INTERRUPT_SECONDS))[0]:
                if self._results and await request.is_disconnected():
                    with suppress(duckdb.ConnectionException):  # It is being closed.
                        self._results.interrupt()
            return work.result()

    def _latest(self) -> Results:
        if self._results and self._results.version != version_of(self._database):
            earlier, self._results = self._results, None
            earlier.close()
        self._results = self._results or Results(self._database, self._scratch)
        return self._results


def _explain(_request: Request, error: Exception) -> Response:
    message, status = str(error), 400
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        place = " ".join(map(str, fault["loc"]))
        message = f"This address is not one that the explorer makes. {place}: {fault['msg']}."
    elif not isinstance(error, InputError):
        status = 500
    return JSONResponse({"message": message}, status, headers=_HEADERS)
