"""The proof of a strategy's lower bound, as a file. docs/certificates.md defines it."""
