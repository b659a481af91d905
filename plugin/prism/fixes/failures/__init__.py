"""Calls that fail in session after session: telling their causes, and the repairs that a line may pass on."""
