"""Mail through a server on loopback that demands STARTTLS and a sign-in, as real ones do."""

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from campaign.models import Delivery
from campaign.notices import choices, outbox
from campaign.notices.posting import tell
from glorybrick import mail


@pytest.fixture
def ada(db, post_office):
    user = User.objects.create_user("ada", "ada@example.org")
    choices.choose_email(user, True)
    tell([user], "Your move.", key="move")
    return user


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN"])
def test_a_password_may_have_a_pound_sign(post_office, settings, mechanism):
    settings.EMAIL_HOST_PASSWORD = post_office.password = "ten £ of bricks"
    post_office.mechanisms = [mechanism]
    send_mail("Hello", "There", None, ["ada@example.org"])
    assert (len(post_office.letters), post_office.signed_in_by) == (1, mechanism)
    settings.EMAIL_HOST_PASSWORD = "nine £ of bricks"
    with pytest.raises(OSError, match="535"):
        send_mail("Hello", "There", None, ["ada@example.org"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bricks, Leeds <a@example.org>", "Bricks, Leeds"),
        ('"Bricks, Leeds" <a@example.org>', "Bricks, Leeds"),
        ('St. Mary\'s "Ü" (Leeds): wars <a@example.org>', 'St. Mary\'s "Ü" (Leeds): wars'),
        (" a@example.org ", ""),
    ],
)
def test_the_sender_arrives_as_it_was_typed(post_office, settings, typed, name):
    settings.DEFAULT_FROM_EMAIL = mail.sender(typed, "", "")
    send_mail("Hello", "There", None, ["ada@example.org"])
    [sender] = post_office.letters[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "a@example.org")


@pytest.mark.parametrize(
    ("user", "site", "address"),
    [
        ("gm@example.org", "", "gm@example.org"),
        ("gm@example.org", "192.168.1.5", "gm@example.org"),
        ("gm@example.org", "wars.example.org", "glorybrick@wars.example.org"),
        ("apikey", "", "glorybrick@localhost"),
    ],
)
def test_a_site_with_no_domain_sends_as_its_smtp_user(user, site, address):
    assert mail.sender("", user, site) == f"Glorybrick <{address}>"


def test_settings_that_cannot_work_are_refused_by_name():
    for typed in ("Brick Club", "Club <>", "a@example.org, b@example.org", "A\nBcc: b <a@example.org>"):
        with pytest.raises(ImproperlyConfigured, match="EMAIL_FROM"):
            mail.sender(typed, "", "")
    for host in ("smtp.example.org:587", "smtp://smtp.example.org"):
        with pytest.raises(ImproperlyConfigured, match="EMAIL_HOST"):
            mail.check_server(host, "", "")
    with pytest.raises(ImproperlyConfigured, match="EMAIL_PASSWORD"):
        mail.check_server("::1", "gm", "")


def test_a_wrong_password_is_logged_as_the_site_starts(installation, post_office):
    installation.environment |= post_office.environment | {"GLORYBRICK_EMAIL_PASSWORD": "wrong £"}
    installation.skip_migrating()
    server = installation.serve()
    server.wait_for(lambda: "Mail cannot be sent" in server.output, "the warning")
    assert "535" in server.output
    assert "wrong £" not in server.output


def test_a_right_password_is_not(post_office, caplog):
    mail.try_signing_in()
    assert (post_office.signed_in_by, "Mail cannot" in caplog.text) == ("PLAIN", False)


@pytest.mark.parametrize(("code", "state"), [(451, "retrying"), (550, "given-up")])
def test_the_servers_answer_is_shown_and_logged_and_a_5xx_is_final(ada, post_office, caplog, code, state):
    post_office.answer = f"{code} <ada@example.org> is over quota"
    outbox.send_due()
    failed = Delivery.objects.get()
    assert (failed.state, failed.error) == (state, f"The mail server refused it: {code} … is over quota")
    assert "<ada@example.org> is over quota" in caplog.text


def test_a_refused_sign_in_is_final_too(ada, post_office):
    post_office.password = "changed"
    outbox.send_due()
    failed = Delivery.objects.get()
    assert failed.state == "given-up"
    assert "refused the site’s sign-in: 535" in failed.error


def test_a_server_whose_certificate_is_not_trusted_gets_no_password(ada, post_office, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    outbox.send_due()
    assert "certificate verify failed" in Delivery.objects.get().error
    assert post_office.signed_in_by is None
