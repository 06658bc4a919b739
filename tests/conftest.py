from importlib.util import find_spec

pytest_plugins = [name for name in ("tests.programs", "tests.war") if find_spec(name)]
