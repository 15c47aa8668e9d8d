"""PDTB-style stand-off files: PDTB-2, PDTB-3 and CoNLL-2016."""
