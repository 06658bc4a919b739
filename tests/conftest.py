pytest_plugins = [
    "tests.support.stack",
    "tests.support.selection",
    "tests.support.processes",
    "tests.support.chromium",
    "tests.support.mail",
    "tests.support.databases",
    "tests.support.second_pass",
    "tests.support.copies",
    "tests.support.war",
    "tests.support.moments",
    "tests.support.forum",
]
