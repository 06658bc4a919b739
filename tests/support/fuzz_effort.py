"""A run is seeded and short. For a longer hunt: FUZZ_SEED=7 FUZZ_EFFORT=20 pytest tests/fuzzing"""

import os

SEED = int(os.environ.get("FUZZ_SEED", "1"))
EFFORT = int(os.environ.get("FUZZ_EFFORT", "1"))
