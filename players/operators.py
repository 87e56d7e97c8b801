"""Signing in to the admin, under the limits that players have."""

from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError

from players import limits
from players.errors import RateLimited


class SignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        try:
            limits.count(limits.SIGN_INS, address := limits.address_of(self.request))
            limits.count_password_guess(f"operator {self.cleaned_data.get('username')}", address)
        except RateLimited as limited:
            raise ValidationError(str(limited)) from None
        return super().clean()
