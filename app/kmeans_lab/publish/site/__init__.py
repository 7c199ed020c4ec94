"""The lab as a folder of static files, with Python running in the visitor's browser."""
