import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError


class Command(createsuperuser.Command):
    """Also judges a password from the environment, which Django's own command takes unseen."""

    def handle(self, *arguments: Any, **options: Any) -> None:
        password = os.environ.get("DJANGO_SUPERUSER_PASSWORD")
        if password is not None and not options["interactive"]:
            try:
                validate_password(password)
            except ValidationError as weak:
                raise CommandError(" ".join(weak.messages)) from None
        super().handle(*arguments, **options)
