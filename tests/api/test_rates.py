"""Every change has a rate, whatever its method."""

import re
from uuid import uuid4

from django.db import transaction

from players.models import Allowance
from unoserver import features
from unoserver.rest.routes import ROUTES


def test_every_change_is_counted_even_if_it_is_refused(ada):
    features.load("routes")
    uncounted = []
    for route in (it for methods in ROUTES.values() for it in methods.values()):
        with transaction.atomic():
            Allowance.objects.all().delete()
            ada.call(route.method, "/" + re.sub("<.*?>", str(uuid4()), route.path), {})
            if route.method != "GET" and not Allowance.objects.exists():
                uncounted.append(route.address)
            transaction.set_rollback(True)
    assert uncounted == []
