"""Ports, TLS, WebSockets, and who may connect."""
