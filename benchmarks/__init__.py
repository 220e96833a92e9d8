"""Same-run comparisons on fresh, checked inputs. docs/performance.md has the method and the figures."""
