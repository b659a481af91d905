"""What a history says of a person's sessions: means, trends, habits and weak prompts."""
