"""From a question's tree to its value. A value knows where it lives, and every word is a claim that is checked."""
