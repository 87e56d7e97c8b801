"""What every page of the admin has in common. Rows are read, and changed only by a measure."""

from collections.abc import Collection, Mapping
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html


class ReadOnlyAdmin(admin.ModelAdmin):
    show_full_result_count = False
    # The parameters that the list's filters put in its address, with the values of each.
    lookups: Mapping[str, Collection[str]] = {}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the list's own filters.

        Django would filter by any column, and so give away a draw pile or a password's hash.
        """
        return value in self.lookups.get(lookup, ())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def address_of(row: Model, page: str = "change") -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}", args=[row.pk])


def link_to(row: Model | None) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address_of(row), row) if row else "-"
