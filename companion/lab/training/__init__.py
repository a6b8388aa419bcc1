"""Data sets, training, export and evaluation. Internal, and the only importer of torch and ultralytics."""
