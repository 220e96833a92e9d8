"""Questions about the group that some permutations generate, one in each module. `page.py` lists them."""
