"""Array types, input checks, random numbers and progress reports, shared by the engine, the presets and the app."""
