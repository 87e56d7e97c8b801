"""What `scripts/benchmark` runs. docs/operators/performance.md gives the method and figures."""
