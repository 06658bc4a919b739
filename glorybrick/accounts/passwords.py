"""Django's checks of a new password, in plain words."""

from django.contrib.auth import password_validation as stock


class UserAttributeSimilarityValidator(stock.UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        return "That password is too like your %(verbose_name)s."

    def get_help_text(self) -> str:
        return "Make it unlike your name."


class MinimumLengthValidator(stock.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return f"That password is too short: it needs {self.min_length} characters or more."

    def get_help_text(self) -> str:
        return f"Use {self.min_length} characters or more."


class CommonPasswordValidator(stock.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return "That password is too common, so it is easy to guess."

    def get_help_text(self) -> str:
        return "Pick one that is hard to guess."


class NumericPasswordValidator(stock.NumericPasswordValidator):
    def get_error_message(self) -> str:
        return "That password is only digits. Add some letters."

    def get_help_text(self) -> str:
        return "Use more than digits."
