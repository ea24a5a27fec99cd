"""Who is connected: the web app, one file per kind of line, and the pages."""
