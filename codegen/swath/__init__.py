"""The Swath generator: YAML schemas in, C++ worlds out."""
