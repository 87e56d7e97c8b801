"""What the server notes about itself, for `backup`, `restore` and `doctor`."""

from django.db import models


class Backup(models.Model):
    """A backup of this database. Its row is written first, and so is in the backup too."""

    made_at = models.DateTimeField(primary_key=True)
    finished = models.BooleanField(db_default=False)


class KeyInForce(models.Model):
    """A key that the last `web` process to start was given."""

    name = models.TextField(primary_key=True)
    fingerprint = models.TextField()
    # What tells the data folder that it was read from, or nothing if it was in the environment.
    folder = models.TextField()
