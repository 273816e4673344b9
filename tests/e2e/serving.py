"""Runs pubdex serve on loopback, and asks it."""
import json
import re
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import jsonschema

from helpers import TIMEOUT

PUBLICATIONS = "/search/publ/api"


class Server:
    def __init__(self, process):
        self.process = process
        self.port = int(self.await_log(r"http://127\.0\.0\.1:(\d+)")[1])
        self.description = json.loads(self.get("/openapi.json").text)

    def await_log(self, pattern):
        line = self.process.stderr.readline().decode()
        found = re.search(pattern, line)
        assert found, line
        return found

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT))

    def get(self, path, status=200, headers=None, method="GET", body=None, **parameters):
        """A list repeats its parameter. A status of None allows any."""
        with self.connect() as connection:
            connection.request(method, f"{path}?{urlencode(parameters, doseq=True)}", body,
                               headers or {})
            response = connection.getresponse()
            response.text = response.read().decode()
        assert status in (None, response.status), response.text
        return response

    def resolved(self, part):
        """A part of the OpenAPI description, or the component that it refers to."""
        if "$ref" not in part:
            return part
        kind, name = part["$ref"].split("/")[-2:]
        return self.description["components"][kind][name]

    def json(self, path, status=200, **parameters):
        """Returns a reply that agrees with the OpenAPI description."""
        response = self.get(path, status, **parameters)
        operation = self.description["paths"][path][parameters.get("method", "get").lower()]
        described = self.resolved(operation["responses"][str(status)])["content"]
        schema = described[response.headers.get_content_type()]["schema"]
        reply = json.loads(response.text)
        jsonschema.validate(reply, {**schema, "components": self.description["components"]})
        return reply

    def dblp(self, path=PUBLICATIONS, **parameters):
        return self.json(path, format="json", **parameters)["result"]["hits"]

    def metrics(self):
        lines = self.get("/metrics").text.splitlines()
        return {name: float(value) for name, value in
                (line.split(" ") for line in lines if not line.startswith("#"))}

    def await_total(self, query, total):
        deadline = time.monotonic() + TIMEOUT
        while json.loads(self.get("/api/search", q=query, exact=1).text)["total"] != total:
            assert time.monotonic() < deadline
            time.sleep(0.02)


@contextmanager
def serving(pubdex, *arguments, **options):
    with pubdex.start("serve", "--listen", "127.0.0.1:0", *arguments, **options) as process:
        try:
            yield Server(process)
            process.terminate()
            assert process.wait(TIMEOUT) == 0, process.stderr.read().decode()
        finally:
            process.kill()
