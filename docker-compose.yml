services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    volumes:
      - data:/data
    # Docker doubles its wait after each quick exit, up to a minute. The bot also paces its own logins.
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    healthcheck:
      test: ["CMD", "fleetref", "health"]
      interval: 1m
      timeout: 20s
      retries: 3
      start_period: 1m
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
