"""What the user has to say again and again."""
