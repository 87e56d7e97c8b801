"""The public log's formats: `tlog-tiles`, `tlog-checkpoint` and `signed-note`, at c2sp.org."""
