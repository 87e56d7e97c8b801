from django.urls import path

from games.web import views

urlpatterns = [
    path("", views.page),
    path("favicon.ico", views.icon),
    path("client/<str:version>/<path:name>", views.asset, name="asset"),
]
