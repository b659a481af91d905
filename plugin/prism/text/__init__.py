"""Text as every other layer sees it: cleaned, parsed, matched, masked and counted."""
