"""`rotate-key`: a new key for signing receipts. Old public keys stay in the database."""

import os

from games.audit.receipts import Signer
from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder, new_signing_key


def rotate_key(folder: DataFolder, only_print: bool) -> None:
    key = new_signing_key()
    if only_print:
        print(key)
        return
    if os.environ.get("UNO_SIGNING_KEY") or "UNO_SIGNING_KEY" not in folder.saved_settings():
        raise Failure(
            f"the key in use is not kept in {folder.path}; pass --data-dir, "
            "or pass --print and set UNO_SIGNING_KEY to what it prints"
        )
    folder.save("UNO_SIGNING_KEY", key)
    key_id = Signer(bytes.fromhex(key)).public_key.key_id
    print(f"Key {key_id} signs receipts from the server's next start.")
