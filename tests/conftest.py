pytest_plugins = [
    "tests.programs",
    "tests.chromium",
    "tests.mail",
    "tests.databases",
    "tests.war",
    "tests.moments",
]
