"""The HTTP and WebSocket endpoints, one module for each part of docs/reference/http-api.md."""
