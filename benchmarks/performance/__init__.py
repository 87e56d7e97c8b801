"""What `scripts/benchmark` runs. docs/performance.md gives the method and the figures."""
