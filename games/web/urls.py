from django.urls import path

from games.web import installing, unsubscribing, views

urlpatterns = [
    path("", views.page),
    path("favicon.ico", views.icon),
    path("manifest.webmanifest", installing.manifest),
    path("service-worker.js", installing.service_worker),
    path("unsubscribe/<path:code>", unsubscribing.unsubscribe),
    path("client/<str:version>/<path:name>", views.asset, name="asset"),
]
