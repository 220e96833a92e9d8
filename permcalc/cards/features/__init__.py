"""The questions and pages of Cards."""
