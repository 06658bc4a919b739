pytest_plugins = ["tests.programs", "tests.databases", "tests.war"]
