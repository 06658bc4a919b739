"""Schemathesis over the whole OpenAPI document: no server error, and no answer outside the schema."""

import json
import re
from collections import Counter, defaultdict, namedtuple
from copy import deepcopy
from random import Random
from urllib.parse import quote, urlencode

import hypothesis
import pytest
import requests
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer
from hypothesis.internal.conjecture import providers
from schemathesis.checks import not_a_server_error
from schemathesis.core import NOT_SET
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.support.fuzz_damage import TEXTS, damaged_json
from tests.support.fuzz_effort import EFFORT, SEED
from tests.support.fuzz_examples import SHEET
from tests.support.fuzz_world import photo
from tests.support.walking import rolled_back

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
FILES = [photo(), b"Name,Count\nSpear,3"]
Attempt = namedtuple("Attempt", "case blanks query body")


def cases(operation):
    """Requests that the schema allows, simplest first, and then some that it forbids."""
    found = []
    blanks = dict.fromkeys(re.findall(r"{(\w+)}", operation.path), "1")
    takes_more = operation.body or operation.query
    for mode in schemathesis.GenerationMode if takes_more else [schemathesis.GenerationMode.POSITIVE]:

        @hypothesis.seed(f"{SEED} {operation.label}")
        @hypothesis.settings(
            max_examples=3 * EFFORT if takes_more else 1,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(mode, path_parameters=blanks))
        def draw(case):
            found.append(case)

        try:
            draw()
        except (hypothesis.errors.Unsatisfiable, schemathesis.core.control.SkipTest):
            assert found, operation.label  # any text will do for some routes, so nothing is forbidden
    return found


class Fuzzer:
    def __init__(self, world):
        self.world, self.faults, self.statuses = world, {}, defaultdict(Counter)

    def real(self, value, name=""):
        """Random text names nothing, so most of it gives way to things that exist."""
        pick, often = self.dice.choice, self.dice.random() < 0.9
        if often and name in self.world.wholes and isinstance(value, dict | list):
            return pick(self.world.wholes[name])
        if isinstance(value, dict):
            kept = [key for key in value if not key.startswith("expected_") or not often]
            return {key: self.real(value[key], key) for key in kept}
        if isinstance(value, list):
            return [self.real(each, name) for each in value]
        if isinstance(value, str) and often and value not in ("attacker", "defender"):
            return pick(self.world.words.get(name) or [value or "Something"])
        return value

    def fitted(self, case, blanks):
        body = case.body if case.body is NOT_SET else self.real(case.body)
        if case.operation.path.endswith("/import/") and body == {}:
            body = self.world.export
        return Attempt(case, blanks, self.real(dict(case.query or {})), body)

    def send(self, attempt):
        """Whether it succeeded. Every request is taken back, so each meets the same world."""
        (case, blanks, query, body), client = attempt, self.world.client
        path = case.operation.path.format(
            **{name: quote(str(each), safe="") for name, each in blanks.items()}
        )
        address = f"{path}?{urlencode(query, doseq=True, errors='replace')}"
        headers = {name: str(each) for name, each in (case.headers or {}).items()}
        cookies = deepcopy(client.cookies)
        with rolled_back():
            if case.media_type == "multipart/form-data" and isinstance(body, dict):
                body = {name: self.part(name, each) for name, each in body.items()}
                answer = client.post(address, body, headers=headers)
            else:
                sent = (
                    b""
                    if body is NOT_SET
                    else body
                    if isinstance(body, bytes)
                    else json.dumps(body, default=repr)
                )
                answer = client.generic(case.method, address, sent, "application/json", headers=headers)
            content = answer.getvalue()
        client.cookies = cookies  # a new password begins a new session, which has just been rolled back
        self.check(case, answer, content, f"{address} {body!r:.500}")
        return answer.status_code < 300

    def part(self, name, value):
        if name not in ("photo", "photos", "picture", "file"):
            # The client would take bytes for a list of numbers.
            return str(value).encode(errors="replace").decode()
        if value is SHEET:
            return SimpleUploadedFile("a", value)
        return SimpleUploadedFile("a", self.dice.choice([*FILES, str(value).encode(errors="replace")]))

    def check(self, case, answer, content, sent):
        label, request = case.operation.label, requests.Request(case.method, "http://testserver/").prepare()
        self.statuses[label][answer.status_code] += 1
        headers = {name: [each] for name, each in answer.items()}
        try:
            case.validate_response(
                schemathesis.Response(answer.status_code, headers, content, request, 0, False), CHECKS
            )
        except FailureGroup as group:
            for fault in group.exceptions:
                cause = repr(answer.exc_info[1]) if answer.exc_info else fault.message[:400]
                self.faults.setdefault(
                    (label, fault.title, cause[:60]), f"{label}: {fault.title}: {cause}\n  {sent}"
                )

    def work_on(self, operation):
        self.dice = Random(f"{SEED} {operation.label}")
        places, drawn, pick = self.world.places_for(operation.path), cases(operation), self.dice.choice
        # The simplest request finds out where the route can be used, and the others go there.
        search = (self.fitted(case, blanks) for case in [drawn[0], drawn[0], *drawn[:3]] for blanks in places)
        if example := self.world.examples.get(operation.definition.raw["operationId"]):
            case = next((each for each in drawn if each.media_type), drawn[0])
            search = (Attempt(case, blanks, {}, example) for blanks in places)
        first = next(filter(self.send, search), None)
        if example and not first:
            self.faults[operation.label] = f"{operation.label}: its example is refused everywhere."
        others = [self.fitted(case, first.blanks if first else pick(places)) for case in drawn[1:]]
        good = [*filter(None, [first]), *filter(self.send, others)] or [self.fitted(drawn[0], places[-1])]
        for _ in range(EFFORT):
            self.send(pick(good)._replace(blanks=pick(places)))
            for attempt in self.spoilt(operation, good[0] if example else pick(good)):
                self.send(attempt)

    def spoilt(self, operation, attempt):
        """A request that worked, but for one odd value. This gets further in than a wholly random one."""
        pick = self.dice.choice
        for name in attempt.blanks:
            odd = pick(["0", "9" * 30, str(2**31), "nothing", "\0", "é", "²"])
            yield attempt._replace(blanks=attempt.blanks | {name: odd})
        for parameter in operation.query:
            yield attempt._replace(query=attempt.query | {parameter.name: pick(TEXTS)})
        if isinstance(attempt.body, dict) and attempt.body:
            for _ in range(3):
                yield attempt._replace(body=damaged_json(attempt.body, self.dice)[0])


@pytest.fixture
def document():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(world, document, monkeypatch, parts):
    # Hypothesis borrows constants from whatever has been imported, so a seed alone would not repeat a run.
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)
    fuzzer = Fuzzer(world)
    operations = (each.ok() for each in schemathesis.openapi.from_dict(document).get_all_operations())
    for operation in parts.each((each.label, each) for each in operations):
        fuzzer.work_on(operation)
    statuses = fuzzer.statuses
    refused = [label for label, seen in statuses.items() if min(seen) >= 300]
    print(
        f"{len(statuses)} operations, {sum(statuses.values(), Counter()).total()} requests. No 2xx: {refused}"
    )
    assert not fuzzer.faults, "\n".join(fuzzer.faults.values())
    labels = {f"{verb.upper()} {path}" for path, verbs in document["paths"].items() for verb in verbs}
    assert parts.left_out or set(statuses) == labels
    assert len(refused) < 0.2 * len(labels)
