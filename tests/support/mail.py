"""A real SMTP server on this machine, which keeps what it is sent."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from unoserver.local.postgres import free_port


class Mailbox:
    def __init__(self):
        self.envelopes, self.refusals = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return self.refusals.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"

    def to(self, address):
        sent = [it.original_content for it in self.envelopes if it.rcpt_tos == [address]]
        return [message_from_bytes(it, policy=policy.strict) for it in sent]


def code_in(mail):
    return re.search(r"(?m)^(\w{4}(-\w{4}){5})\s*$", mail.get_content())[1]


def link_in(mail):
    return re.search(r"http\S+", mail.get_content())[0]


def needing(password):
    """The options of a server that takes mail only from whoever signs in with this password."""

    def let_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == password.encode(), handled=False)

    return {"auth_required": True, "auth_require_tls": False, "authenticator": let_in}


@contextmanager
def smtp_server(**options):
    mailbox = Mailbox()
    mailbox.port = free_port()
    # `start` returns once the server has bound its port and answered.
    server = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=30, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
