"""The seeded shuffle and the hash chain. docs/auditors/format.md specifies both, byte for byte."""
