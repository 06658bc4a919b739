import pytest
from django.contrib.auth.models import User
from django.test import Client

from glorybrick.accounts.first import first_account_link

pytestmark = pytest.mark.django_db

PASSWORD = "two-by-four-red"
FIRST = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
STRANGER = {"REMOTE_ADDR": "192.0.2.7", "HTTP_HOST": "localhost"}


@pytest.fixture
def ada():
    return User.objects.create_user("ada", password=PASSWORD)


def sign_in(name, password, **request):
    return Client().post("/accounts/login/", {"username": name, "password": password}, **request)


def test_a_new_site_leads_to_its_first_account_which_is_an_admin():
    client = Client(HTTP_HOST="127.0.0.1:8000")
    assert client.get("/accounts/login/").url == "/accounts/first/"
    assert client.post("/accounts/first/", FIRST).url == "/"
    user = User.objects.get()
    assert user.is_superuser and user.is_staff and user.check_password(PASSWORD)
    assert client.session["_auth_user_id"] == str(user.pk)


@pytest.mark.parametrize(
    "caller",
    [
        STRANGER,
        {"HTTP_HOST": "elsewhere.example"},
        {"HTTP_HOST": "localhost", "HTTP_X_FORWARDED_FOR": "192.0.2.7"},
        {**STRANGER, "QUERY_STRING": "key=wrong-%C3%BC"},
    ],
)
def test_a_stranger_cannot_make_the_first_account(client, settings, caller):
    settings.ALLOWED_HOSTS = ["*"]
    assert client.post("/accounts/first/", FIRST, **caller).status_code == 403
    assert not User.objects.exists()


def test_a_hosted_site_does_not_trust_loopback(client, settings):
    settings.SITE_URL = "https://wars.example.org"
    assert client.post("/accounts/first/", FIRST, HTTP_HOST="localhost").status_code == 403


def test_the_printed_link_works_from_anywhere_but_only_once(client):
    assert client.post(first_account_link(), FIRST, **STRANGER).url == "/"
    again = Client().post(first_account_link(), {**FIRST, "username": "eve"}, **STRANGER)
    assert again.url == "/accounts/login/"
    assert [user.username for user in User.objects.all()] == ["ada"]


def test_a_weak_first_password_is_refused_and_the_name_is_kept(client):
    answer = client.post(first_account_link(), {**FIRST, "password1": "brick", "password2": "brick"})
    assert "too short" in answer.text and 'value="ada"' in answer.text
    assert not User.objects.exists()


@pytest.mark.parametrize("asked, reached", [("/rules/", "/rules/"), ("https://elsewhere.example/", "/")])
def test_signing_in_goes_on_to_a_page_of_this_site(client, ada, asked, reached):
    assert (
        client.post("/accounts/login/", {"username": "ada", "password": PASSWORD, "next": asked}).url
        == reached
    )


@pytest.mark.parametrize("name", ["ada", "nobody"])
def test_a_wrong_password_does_not_tell_whether_the_name_exists(ada, name):
    answer = sign_in(name, "wrong")
    assert "do not match" in answer.text and f'value="{name}"' in answer.text


def test_guessing_locks_out_one_name_at_one_address(ada, settings):
    User.objects.create_user("bo", password=PASSWORD)
    statuses = [sign_in("ada", "wrong").status_code for _ in range(settings.AXES_FAILURE_LIMIT)]
    assert statuses == [200] * (settings.AXES_FAILURE_LIMIT - 1) + [429]

    locked = sign_in("ada", PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.9")
    assert locked.status_code == 429 and "10 minutes" in locked.text
    assert sign_in("bo", PASSWORD).status_code == 302
    assert sign_in("ada", PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_behind_a_proxy_the_lockout_goes_by_the_address_that_the_proxy_saw(ada, settings):
    settings.BEHIND_PROXY = True
    for number in range(settings.AXES_FAILURE_LIMIT):
        sign_in("ada", "wrong", HTTP_X_FORWARDED_FOR=f"198.51.100.{number}, 192.0.2.7")
    assert sign_in("ada", PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.7").status_code == 429
    assert sign_in("ada", PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.8").status_code == 302


def test_only_a_post_signs_out(client, ada):
    client.force_login(ada)
    assert client.get("/accounts/logout/").status_code == 405
    assert client.post("/accounts/logout/").url == "/accounts/login/"
    assert "_auth_user_id" not in client.session


def test_changing_a_password_needs_the_old_one(client, ada):
    assert client.get("/accounts/password/").url.startswith("/accounts/login/")
    client.force_login(ada)
    change = {"old_password": "wrong", "new_password1": "one-by-six-blue", "new_password2": "one-by-six-blue"}
    assert "not your old password" in client.post("/accounts/password/", change).text
    assert client.post("/accounts/password/", {**change, "old_password": PASSWORD}).url == "/"
    assert sign_in("ada", "one-by-six-blue").status_code == 302


def test_the_first_visit_in_a_browser(open_page):
    page = open_page(None, "/accounts/login/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Make my account").click()
    page.get_by_text("You are this site's admin.").wait_for()

    page.locator("summary", has_text="ada").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.get_by_role("button", name="Sign in").click()
    page.locator("summary", has_text="ada").wait_for()
