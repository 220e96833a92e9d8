"""One module for each page: from what was typed to what its template shows."""
