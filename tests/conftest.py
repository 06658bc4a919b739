pytest_plugins = ["tests.programs", "tests.war"]
