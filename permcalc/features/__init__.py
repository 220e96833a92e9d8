"""One module for each feature: its queries, answers and functions, and the routes that it declares."""
