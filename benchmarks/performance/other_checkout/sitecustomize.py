"""Python runs this as it starts the other checkout's processes, since it is on their path.

An editable install would give them this checkout's module wherever theirs has none of that name.
"""

import sys

sys.meta_path[:] = [it for it in sys.meta_path if not it.__module__.startswith("__editable__")]
