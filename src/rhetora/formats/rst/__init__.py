"""RST tree files: .rs3, .rs4, .dis and .rsd."""
