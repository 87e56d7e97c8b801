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
    # A fingerprint of the data folder that held it. Empty if it was from the environment.
    folder = models.TextField()
