"""The fuzzers run only with `--all`, so this says sooner when a new route has nothing to name."""

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.support.fuzz_world import World


@pytest.mark.slow
def test_every_path_parameter_has_a_real_thing(db):
    world, paths = World(), SchemaGenerator().get_schema(public=True)["paths"]
    assert [path for path in paths if not world.places_for(path)] == [], "Add one to World."
    assert world.examples.keys() <= {each["operationId"] for path in paths.values() for each in path.values()}
    assert not world.places_for("/api/v1/campaigns/{slug}/sides/{number}/")
