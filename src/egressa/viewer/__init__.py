"""The 3D replay: its data, and the bundle that is built from `web/`."""
