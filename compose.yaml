services:
  callframe:
    build: .
    platform: linux/amd64
    init: true
    restart: unless-stopped
    stop_grace_period: 310s  # calls in progress get 300 s to end
    ports:
      - 127.0.0.1:8080:8080
    environment:
      CALLFRAME_SECRET: ${CALLFRAME_SECRET:?give callers a password of at least 16 characters}
      CALLFRAME_STUDIO_TOKEN: ${CALLFRAME_STUDIO_TOKEN:?give the studio a token of at least 16 characters}
    volumes:
      - data:/data

volumes:
  data:
