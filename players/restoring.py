"""After a restore: who may get in is what the old database says, and not what the backup did."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.apps import apps
from django.contrib.auth.models import Group, User
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver

from players import deletion, names
from players.models import (
    AppleGrant,
    ClosedAccount,
    Code,
    CodeMail,
    Deletion,
    Player,
    SpentIdToken,
    Token,
)
from unoserver.database.clock import Now
from unoserver.restoring import Restoration, batches, catching_up, copy_rows, restored


@receiver(restored)
def end_what_is_short_lived(restoration: Restoration, **_: object) -> None:
    """End the admin's sessions. Without the old database, say what else may have ended."""
    Session.objects.all().delete()
    if not restoration.has_old:
        # They may have been used since.
        Code.objects.exclude(expires_at=None).delete()
        # These may have been cancelled since.
        Player.objects.exclude(start_over_at=None).update(
            start_over_device=None, start_over_at=None
        )
        restoration.not_known.append(
            "Who has since deleted their account, signed a device out, changed a password or "
            "been banned. All that is undone. If you have the old data folder or database, "
            "restore again and name it with --old."
        )


@receiver(catching_up)
def catch_up(restoration: Restoration, **_: object) -> None:
    old = restoration.old_rows(Player)
    assert old is not None
    ours, theirs = (set(it.values_list("pk", flat=True)) for it in (Player.objects, old))
    if (half_deleted := restoration.old_rows(Deletion)) is not None:
        theirs -= set(half_deleted.values_list("pk", flat=True))
    deleted = _deleted_by_their_owners(ours - theirs, restoration)
    for player_id in deleted:
        deletion.delete_account(Player.objects.get(pk=player_id))

    both = ours & theirs
    _free_names(old, both)
    changed = copy_rows(old, "pk", both).written
    copied = {
        model: copy_rows(restoration.old_rows(model), "player", both)
        for model in apps.get_app_config("players").get_models()
        if hasattr(model, "player") and model is not CodeMail
    }
    _catch_up_moderators(restoration)
    banned = Player.objects.filter(banned_until__gt=Now()).count()
    restoration.applied_again += [
        f"Accounts deleted: {len(deleted)}.",
        f"Devices signed out: {copied[Token].removed}.",
        f"Accounts whose password, address, name or ban has changed: {changed}. Banned: {banned}.",
        "Every other change to a way in, and to what a moderator may do.",
    ]
    if made := len(theirs - ours):
        restoration.rolled_back.append(f"Accounts made since, which are gone: {made}.")
    if lost := len(ours - theirs - deleted):
        restoration.rolled_back.append(
            f"Accounts that the old database lost, though nobody asked, which are back: {lost}."
        )


def _deleted_by_their_owners(missing: set[UUID], restoration: Restoration) -> set[UUID]:
    """Pick the accounts that were deleted. The rest may be lost by the mistake being undone."""
    closed = restoration.old_rows(ClosedAccount)
    # Releases up to 0.2.0 noted no deletion, and their backups do not say `during_play`.
    if closed is None or restoration.during_play is None:
        return missing
    digests = set(map(bytes, closed.values_list("pk", flat=True)))
    return {it for it in missing if ClosedAccount.digest_of(it) in digests}


def _free_names(old: QuerySet[Any], players: Iterable[UUID]) -> None:
    """Rename whoever has a name that the old database gives to another of these players."""
    for batch in batches(players):
        owners = dict(old.filter(pk__in=batch).values_list("folded_username", "pk"))
        for holder in Player.objects.filter(folded_username__in=owners):
            if holder.pk != owners[holder.folded_username]:
                names.save_with_name(holder, None)


def _catch_up_moderators(restoration: Restoration) -> None:
    """Take away what has been taken away. One who was deleted is kept, but cannot sign in."""
    users, groups = restoration.old_rows(User), restoration.old_rows(Group)
    assert users is not None and groups is not None
    # Groups and permissions go by name, since two databases may number them differently.
    for group in Group.objects.all():
        held = groups.filter(name=group.name).values_list("permissions__codename", flat=True)
        group.permissions.set(group.permissions.filter(codename__in=list(held)))
    for user in User.objects.all():
        if (now := users.filter(pk=user.pk).first()) is None:
            User.objects.filter(pk=user.pk).update(is_active=False)
            continue
        copy_rows(users, "pk", [user.pk])
        user.groups.set(user.groups.filter(name__in=[it.name for it in now.groups.all()]))
        own = [it.codename for it in now.user_permissions.all()]
        user.user_permissions.set(user.user_permissions.filter(codename__in=own))


@receiver(catching_up)
def follow_providers(restoration: Restoration, **_: object) -> None:
    """Know which of Apple's grants are still to be revoked, and which id tokens are spent."""
    for model in (AppleGrant, SpentIdToken):
        if (old := restoration.old_rows(model)) is not None:
            ours = model.objects.values_list("pk", flat=True)
            copy_rows(old, "pk", {*ours, *old.values_list("pk", flat=True)})
