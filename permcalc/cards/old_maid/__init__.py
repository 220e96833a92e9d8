"""Old Maid: the rules, rooms of people around them, and the rooms' store."""
