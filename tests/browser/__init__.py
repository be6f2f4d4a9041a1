"""A package, so that its modules can share names with those of tests/e2e."""
