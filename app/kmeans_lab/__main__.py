"""`python -m kmeans_lab` is the `kmeans-lab` command."""

from kmeans_lab.cli import main

raise SystemExit(main())
