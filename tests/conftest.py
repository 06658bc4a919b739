pytest_plugins = ["tests.programs", "tests.mail", "tests.databases", "tests.war"]
