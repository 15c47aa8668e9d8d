"""The server behind `rhetora serve`. It needs the extra `serve`; `rhetora.service.app` builds it."""
