"""The causes, purposes and conditions of a document, from its tree and its PDTB-style relations together."""
