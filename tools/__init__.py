"""Programs that write the data files that Provoco ships."""
