"""The rules that judge a prompt's text, and the score they add up to."""
