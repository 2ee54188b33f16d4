services:
  provoco:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
    volumes:
      - data:/data

volumes:
  data:
