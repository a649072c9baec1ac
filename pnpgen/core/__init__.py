"""What every layer uses: diagnostics, limits, field values, worker processes and writing files safely."""
