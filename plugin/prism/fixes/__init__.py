"""What keeps going wrong, the line that would end it, and whether it did."""
