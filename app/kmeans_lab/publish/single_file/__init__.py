"""The lab as one HTML file, which looks up scenes that Python recorded."""
