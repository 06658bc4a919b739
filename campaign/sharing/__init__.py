"""Taking a battle outside the site: its public address, and its report for a forum, a chat or a zip."""
