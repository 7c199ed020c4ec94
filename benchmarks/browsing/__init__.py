"""What the page's benchmarks need: a stopwatch in the browser, and a baseline to race."""
