"""Many phones at once, against a real server."""

import json
from collections import Counter

from tests.support.racing import at_once


def test_identical_taps_buy_once_and_racing_buyers_never_overdraw(installation):
    token, server = installation.token("gm"), installation.serve()
    server.api(token, "campaigns/", {"name": "Race"})
    server.api(token, "campaigns/race/commands/found-faction/", {"name": "Lions", "headquarters": "Keep"})
    recruit = "campaigns/race/commands/recruit/"

    def tap(_):
        headers = {
            "Authorization": f"Token {token}",
            "Content-Type": "application/json",
            "Idempotency-Key": "tap",
        }
        body = json.dumps({"faction": "lions", "name": "Spear"}).encode()
        status, _, answer = server.fetch(f"/api/v1/{recruit}", body, headers)
        return status, answer

    [(status, answer)] = set(at_once(12, tap))
    assert (status, json.loads(answer)["created"]) == (200, ["spear"])

    answers = at_once(
        24, lambda _: server.api(token, recruit, {"faction": "lions", "name": "Ram", "value": 4})
    )
    outcomes = Counter((status, answer.get("code")) for status, answer in answers)
    assert outcomes == {(200, None): 7, (409, "not-enough-budget"): 17}
    state = server.api(token, "campaigns/race/")[1]
    assert (state["factions"][0]["budget"], len(state["units"]), state["revision"]) == (1, 8, 9)
