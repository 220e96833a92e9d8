"""The Cards section's pages and routes."""
