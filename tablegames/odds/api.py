"""T3: a route for each question that a game can answer."""

from collections.abc import Mapping
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.api.base import ErrorSerializer
from playbook.refusal import invalid
from playbook.skirmish.armies import house_rules
from playbook.skirmish.asks import read_answers
from playbook.skirmish.game import Game, Question
from tablegames.ask_schemas import Schema, schema_of
from tablegames.games import games

OUTCOMES = {
    "type": "object",
    "required": ["outcomes"],
    "properties": {
        "outcomes": {
            "type": "object",
            "description": "The probability of every outcome, by name. They add up to 1.",
            "additionalProperties": {"type": "number", "minimum": 0, "maximum": 1},
        }
    },
}


def odds_of(game: Game, question: Question, body: Any) -> dict[str, float]:
    if not isinstance(body, Mapping):
        raise invalid("The body must be a JSON object.")
    answers = read_answers(question.asks, {name: value for name, value in body.items() if name != "rules"})
    check = question.check(answers, house_rules(game, body.get("rules")))
    return {name: float(odds) for name, odds in check.odds().items()}


def _body(game: Game, question: Question) -> Schema:
    body = schema_of(question.asks)
    about = {"nullable": True, "description": "House rules, where they differ from the defaults."}
    body["properties"]["rules"] = schema_of(game.house_rules) | about
    return body


def _route(game: Game, key: str, question: Question) -> URLPattern:
    class OddsView(APIView):
        @extend_schema(
            operation_id=f"odds_{game.key}_{key}".replace("-", "_"),
            summary=f"{game.title}: {question.label}",
            description=f"Exact odds, by rule {question.rule}. What the game forbids is a 409.",
            tags=["odds"],
            request={"application/json": _body(game, question)},
            responses={200: OUTCOMES} | dict.fromkeys((400, 401, 403, 409, 413), ErrorSerializer),
        )
        def post(self, request: Request) -> Response:
            return Response({"outcomes": odds_of(game, question, request.data)})

    return path(f"odds/{game.key}/{key}/", OddsView.as_view(), name=f"api-odds-{game.key}-{key}")


urlpatterns = [_route(game, *each) for game in games().values() for each in game.questions.items()]
