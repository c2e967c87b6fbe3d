"""RapidSMS's generic HTTP backend, reading Twilio's names for the sender and the text."""

from django.urls import path
from rapidsms.backends.http.views import GenericHttpBackendView

_FIELDS = {"identity_name": "From", "text_name": "Body"}

urlpatterns = [path("sms", GenericHttpBackendView.as_view(backend_name="http", params=_FIELDS))]
