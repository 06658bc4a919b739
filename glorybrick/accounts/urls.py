from django.contrib.auth.views import LogoutView
from django.urls import path

from glorybrick.accounts.first import first_account
from glorybrick.accounts.views import ChangePassword, SignIn

urlpatterns = [
    path("login/", SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", ChangePassword.as_view(), name="password_change"),
    path("first/", first_account, name="first_account"),
]
