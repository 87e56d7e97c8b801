from django.urls import path

from games.web import unsubscribing, views

urlpatterns = [
    path("", views.page),
    path("favicon.ico", views.icon),
    path("unsubscribe/<path:code>", unsubscribing.unsubscribe),
    path("client/<str:version>/<path:name>", views.asset, name="asset"),
]
