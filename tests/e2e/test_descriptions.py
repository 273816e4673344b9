"""The man page, the completions and the OpenAPI description agree with the programs."""
import re

import jsonschema
import pytest

from helpers import ROOT, Paper
from serving import serving

KEY, PID = "conf/sea/Varec20", "10/1"
PAPERS = [Paper(KEY, "Tide Tables.", (("Maud Varec", PID),))]
COMMON_OPTIONS = {"index", "help"}


def options_in(text):
    return set(re.findall(r"--([a-z][a-z-]*)", text))


def read(path):
    return (ROOT / "cli" / path).read_text()


@pytest.fixture(scope="module")
def options(library):
    """Each command's own options, as --help lists them."""
    commands = re.findall(r"^  (\w+)  +\w", library.run("--help").stdout, re.M)
    assert "search" in commands
    return {command: options_in(" ".join(re.findall(
        r"^  --\S+", library.run(command, "--help").stdout.partition("Options:")[2], re.M)))
        for command in commands}


def test_the_man_page_has_every_option(options):
    page = read("man/pubdex.1").replace("\\-", "-")
    sections = dict(re.findall(r"^\.SS (\w+)$(.*?)(?=^\.S[SH])", page, re.M | re.S))
    assert sections.keys() == options.keys()
    for command, section in sections.items():
        assert options_in(section) == options[command], command


@pytest.mark.parametrize("shell", ["pubdex.bash", "_pubdex", "pubdex.fish"])
def test_completions_have_every_command_and_option(options, shell):
    script = read(f"completions/{shell}").replace(" -l ", " --")
    assert set(options) <= set(re.findall(r"\w+", script))
    assert set().union(*options.values(), COMMON_OPTIONS) <= options_in(script)


def test_one_version_everywhere(library):
    version = library.run("--version").stdout.split()[1]
    assert re.search(r"^## (\d\S*)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] == version
    with serving(library) as server:
        assert server.description["info"]["version"] == version


def test_every_described_route_and_choice_is_answered_as_described(library):
    with serving(library, "--allow-origin", "*") as server:
        for route, operations in server.description["paths"].items():
            (method, operation), = operations.items()
            parameters = map(server.resolved, operation.get("parameters", []))
            choices = [{parameter["name"]: value} for parameter in parameters
                       for value in parameter["schema"].get("enum", [])]
            body = b"@book{a, title={Tide Tables}}" if method == "post" else None
            for choice in [{}, *choices]:
                response = server.get(route.format(key=KEY, pid=PID), method=method.upper(),
                                      body=body, q="Maud Varec", key=KEY, **choice)
                described = server.resolved(operation["responses"]["200"])["content"]
                assert response.headers.get_content_type() in described, (route, choice)


@pytest.mark.parametrize("name, own", [("Record", {}), ("Hit", {"score": 1, "snippet": ""})])
def test_an_undescribed_field_fails_the_tests(library, name, own):
    with serving(library) as server:
        schema = {"$ref": f"#/components/schemas/{name}", **server.description}
        record = {**server.json("/api/record", key=KEY), **own}
    jsonschema.validate(record, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**record, "unheard_of": 1}, schema)
