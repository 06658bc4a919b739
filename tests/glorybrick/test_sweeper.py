from threading import Event

from glorybrick.sweeper import keep_sweeping


def test_the_sweeper_outlives_failures_and_logs_each_spell_once(transactional_db, caplog):
    outcomes, stop = ["fail", "fail", "work", "fail", "work"], Event()

    def sweep():
        if outcomes.pop(0) == "fail":
            raise RuntimeError("the database is away")
        if not outcomes:
            stop.set()

    keep_sweeping(sweep, stop, seconds=0)
    assert outcomes == []
    assert [record.message for record in caplog.records] == ["The sweep failed, and will be tried again."] * 2
