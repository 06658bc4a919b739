from django.contrib.auth.views import LogoutView
from django.urls import path

from glorybrick.accounts.addresses import confirm_email
from glorybrick.accounts.first import first_account
from glorybrick.accounts.page import account
from glorybrick.accounts.resetting import ChoosePassword, forgotten
from glorybrick.accounts.signing_up import sign_up
from glorybrick.accounts.views import ChangePassword, SignIn

urlpatterns = [
    path("login/", SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", ChangePassword.as_view(), name="password_change"),
    path("", account, name="account"),
    path("email/<str:token>/", confirm_email, name="confirm-email"),
    path("forgotten/", forgotten, name="password_reset"),
    path("reset/<uidb64>/<token>/", ChoosePassword.as_view(), name="password_reset_confirm"),
    path("new/", sign_up, name="sign-up"),
    path("first/", first_account, name="first_account"),
]
