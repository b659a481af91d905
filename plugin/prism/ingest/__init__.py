"""From a transcript on disk to a row in the database. The daemon imports `inbox`, so nothing is imported here."""
