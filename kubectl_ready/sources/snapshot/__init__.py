"""Files of objects, read in place of a cluster and written for later."""
