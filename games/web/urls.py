from django.urls import path

from games.web import views

urlpatterns = [
    path("", views.page),
    path("client/<str:version>/<path:name>", views.asset, name="asset"),
]
