"""Benchmarks and the chaos run. Loopback only, and not installed."""
