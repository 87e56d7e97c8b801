"""What `doctor` tries of the accounts: the mail server, and each sign-in provider."""

from django.conf import settings

from players import apple, mail, provider_keys
from unoserver.checking import Wrong, check
from unoserver.outbox import NotSent


@check("mail")
def mail_server() -> str | None:
    if not mail.is_on():
        return None
    try:
        mail.try_out()
    except NotSent as error:
        raise Wrong(f"Mail cannot be sent ({error}). {error.advice}") from None
    return "The mail server lets us in, and takes mail from our address."


@check("providers")
def providers() -> str | None:
    faults = []
    for provider in settings.UNO_OIDC_PROVIDERS.values():
        try:
            provider_keys.fetch(provider.issuer)
        except Exception as error:
            faults.append(f"The keys of {provider.name} cannot be fetched: {error!r}.")
    if faults:
        raise Wrong(f"{' '.join(faults)} Check the issuer in UNO_OIDC_PROVIDERS.")
    names = ", ".join(settings.UNO_OIDC_PROVIDERS)
    return f"Each has published its keys: {names}." if names else None


@check("apple key")
def apple_key() -> str | None:
    if not apple.GRANTS.is_on():
        return None
    try:
        apple.try_key()
    except Exception as error:
        # Never its text, which may quote the key.
        raise Wrong(f"UNO_APPLE_KEY_FILE is not a .p8 key ({type(error).__name__}).") from None
    return "It can sign."
