"""One battle: muster, deployment, combat and spoils."""
