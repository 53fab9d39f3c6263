"""Which column is what: from the tables and the settings to a `Plan`."""
