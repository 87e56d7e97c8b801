"""The measures that a moderator can take. Each has a button, and a form that asks why."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from rest_framework.exceptions import APIException, ValidationError

from games.moderation import measures
from games.moderation.admin.read_only import ReadOnlyAdmin, address_of
from games.moderation.models import Report
from unoserver.refusals import Refusal


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text="For the log. A player can read the reasons for measures against them.",
    )
    # Set when the moderator has come from a report, which the measure then closes.
    report = forms.ModelChoiceField(Report.objects.all(), required=False, widget=forms.HiddenInput)


class Measure(NamedTuple):
    title: str
    about: str
    # It is given the moderator's name, the row and the form's fields.
    take: Callable[..., object]
    form: type[ReasonForm] = ReasonForm


class ModeratingAdmin(ReadOnlyAdmin):
    """Its measures need the permission to change its model."""

    change_form_template = "admin/games/with_measures.html"
    # By the last part of each one's address.
    measures: dict[str, Measure] = {}

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def offers(self, name: str, row: Any) -> bool:
        return True

    def buttons(self, request: HttpRequest, row: Any) -> list[tuple[str, str]]:
        """List the title and the address of each measure that can be taken now."""
        names = self.measures if self.has_moderate_permission(request) else ()
        return [
            (self.measures[it].title, address_of(row, it)) for it in names if self.offers(it, row)
        ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["buttons"] = self.buttons(request, context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.measure_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [
            path(f"<uuid:pk>/{name}/", view, {"name": name}, name=f"{prefix}_{name}")
            for name in self.measures
        ]
        return [*own, *super().get_urls()]

    def measure_view(self, request: HttpRequest, pk: object, name: str) -> HttpResponse:
        if not self.has_moderate_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        measure = self.measures[name]
        sent = request.POST if request.method == "POST" else None
        form = measure.form(sent, initial={"report": request.GET.get("report")})
        if form.is_valid() and _take(measure, request, row, form):
            messages.success(request, f"{measure.title}: done, and logged.")
            from_queue = form.cleaned_data["report"] or isinstance(row, Report)
            return redirect("admin:games_report_changelist" if from_queue else address_of(row))
        context = {
            **self.admin_site.each_context(request),
            "title": f"{measure.title}: {row}",
            "measure": measure,
            "form": form,
            "back": address_of(row),
        }
        return TemplateResponse(request, "admin/games/measure.html", context)


def _take(measure: Measure, request: HttpRequest, row: Model, form: ReasonForm) -> bool:
    """Take the measure, or put the refusal on its form."""
    fields, moderator = dict(form.cleaned_data), request.user.get_username()
    report = fields.pop("report")
    if report and not request.user.has_perm("games.change_report"):
        raise PermissionDenied
    try:
        with transaction.atomic():
            if report:
                measures.close_report(moderator, report, fields["reason"])
            measure.take(moderator, row, **fields)
    except ValidationError as invalid:
        causes: Any = invalid.detail
        for cause in causes.values() if isinstance(causes, dict) else causes:
            form.add_error(None, forms.ValidationError(cause))
    except (Refusal, APIException) as refusal:
        form.add_error(None, str(refusal.detail))
    return not form.errors
