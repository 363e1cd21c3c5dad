"""How long the random tests run. DEMESNE_FUZZ=100 makes each a hundred times as long."""

import os

FUZZ = int(os.environ.get("DEMESNE_FUZZ", "1"))
