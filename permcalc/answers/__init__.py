"""One function for each question: a query model in, an answer model out. Pages and JSON share them."""
