"""The built-in translations, and reading them. Babel is needed for that, so this is left out of the static site."""
