from unittest.mock import Mock, call

from kombu.exceptions import OperationalError

from ledger import broker


def test_a_broker_that_failed_is_left_alone_for_a_while_and_then_tried_again(monkeypatch, caplog):
    clock, task = Mock(return_value=100), Mock()
    monkeypatch.setattr(broker, "monotonic", clock)
    monkeypatch.setattr(broker, "_resting_until", 0)
    task.delay.side_effect = [OperationalError("Timeout"), None, None]

    assert not broker.enqueue(task, 1)
    clock.return_value += broker.REST_SECONDS - 1
    assert not broker.enqueue(task, 2)
    clock.return_value += 1
    assert broker.enqueue(task, 3) and broker.enqueue(task, 4)
    assert task.delay.mock_calls == [call(1), call(3), call(4)]
    assert caplog.messages == ["The broker is down (Timeout); the sweeper will do the work."]
