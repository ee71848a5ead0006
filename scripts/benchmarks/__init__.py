"""The benchmarks. Run them with scripts/benchmark; docs/benchmarks.md has the method and the figures."""
