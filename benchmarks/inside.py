"""Opens and migrates the site that the environment names, does one job in it, and prints the result as JSON."""

import json
import sys
from dataclasses import asdict

from glorybrick.cli.startup import open_site

if __name__ == "__main__":
    open_site()
    from benchmarks import jobs

    print(json.dumps(getattr(jobs, sys.argv[1])(*json.loads(sys.argv[2])), default=asdict))
