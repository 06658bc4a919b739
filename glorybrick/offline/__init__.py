"""What a phone needs of the site in a hall with poor wifi. See docs/play/offline.md."""
