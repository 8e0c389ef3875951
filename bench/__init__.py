"""Benchmarks, and the programs that compute the tables in the docs."""
