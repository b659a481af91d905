"""What a developer's history says that no single session does."""
