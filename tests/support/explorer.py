"""`statusflow explore` as a process of its own."""

import json
import subprocess
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

from tests.support.harness import COMMAND, free_port


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    address: str
    said: str

    def view(self, *filters, **parts):
        """The address of a view."""
        pairs = [*(("filter", json.dumps(one)) for one in filters), *parts.items()]
        return f"{self.address}/?{urlencode(pairs)}"

    def get(self, endpoint, **question):
        query = urlencode({"question": json.dumps(question)})
        with urllib.request.urlopen(f"{self.address}/api/{endpoint}?{query}") as response:
            return response.read()

    def ask(self, endpoint, **question):
        return json.loads(self.get(endpoint, **question))

    def rows(self, query, process, *filters, **question):
        """A named query's rows for a selection, as dictionaries."""
        tables = self.ask("rows", process=process, filters=filters, queries=[query], **question)
        return [
            dict(zip(tables[query]["columns"], row, strict=True)) for row in tables[query]["rows"]
        ]


@contextmanager
def exploring(*arguments, cwd=None):
    """The server, once it has said where it is. It must then stop quietly when told to."""
    port = free_port()
    command = [*COMMAND, "explore", *map(str, arguments), "--port", str(port), "--no-open"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "cwd": cwd}
    with subprocess.Popen(command, **options) as process:
        try:
            said = ""
            while "The explorer is at" not in said:
                line = process.stdout.readline()
                assert line, said
                said += line
            yield Server(process, f"http://127.0.0.1:{port}", said)
        finally:
            process.terminate()
        last_words = process.stdout.read()
        assert (last_words, process.wait()) == ("", 0), last_words
