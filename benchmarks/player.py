"""One player's phone in the load test. It uses real HTTP, and a connection that sometimes drops."""

import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from random import Random
from typing import Any
from uuid import uuid4

PATIENCE = 60  # seconds
DROPS = 0.2  # the share of commands whose first answer is never read
HistoryRow = tuple[int, str, str]  # of a history: revision, type, actor


@dataclass
class Player:
    port: int
    name: str
    slug: str
    faction: str
    cookie: str
    token: str
    seconds: list[float] = field(default_factory=list)  # for each answer
    answered: list[HistoryRow] = field(default_factory=list)
    retries: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.dice = Random(self.name)
        self.api = f"/api/v1/campaigns/{self.slug}/"

    def send(self, path: str, fields: Any = None, key: str = "") -> HTTPConnection:
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        if path.startswith("/api/"):
            headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        if fields is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(fields).encode(), headers | {"Idempotency-Key": key})
        return connection

    def ask(self, path: str, fields: Any = None, key: str = "") -> bytes:
        """As the API's manual says, a command that is `busy` is given again."""
        deadline = time.monotonic() + PATIENCE
        while True:
            began = time.perf_counter()
            with closing(self.send(path, fields, key)) as connection:
                answer = connection.getresponse()
                content = answer.read()
            self.seconds.append(time.perf_counter() - began)
            if answer.status == 200:
                return content
            if answer.status != 409 or json.loads(content)["code"] != "busy" or time.monotonic() > deadline:
                raise RuntimeError(f"{path} answered {answer.status}: {content[:200]!r}")
            self.retries["busy"] += 1
            time.sleep(0.2)

    def command(self, type: str, **fields: Any) -> None:
        path, key = f"{self.api}commands/{type}/", uuid4().hex
        if self.dice.random() < DROPS:
            # The line stays open, so that the site does not discard the first request, and the two race.
            with closing(self.send(path, fields, key)):
                answer = self.ask(path, fields, key)
            self.retries["repeated"] += 1
        else:
            answer = self.ask(path, fields, key)
        self.answered.append((json.loads(answer)["revision"], type, self.name))

    def move(self, type: str, **fields: Any) -> None:
        self.command(type, faction=self.faction, **fields)

    def browse(self) -> None:
        page = self.dice.choice(["", f"factions/{self.faction}/", "history/", "map/"])
        self.ask(f"/c/{self.slug}/{page}")

    def settled_state(self) -> Any:
        deadline = time.monotonic() + PATIENCE
        while (state := json.loads(self.ask(self.api)))["pending"]:
            if time.monotonic() > deadline:
                raise RuntimeError(f"The work owed in {self.slug} was never done.")
            time.sleep(0.2)
        return state

    def history(self) -> Iterator[HistoryRow]:
        query = ""
        while True:
            page = json.loads(self.ask(f"{self.api}history/?{query}"))
            yield from ((each["revision"], each["type"], each["actor"] or "") for each in page["results"])
            if not page["next"]:
                return
            query = page["next"].partition("?")[2]
