# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up -d --build
services:
  demesne:
    build: .
    image: demesne
    # Unlike on-failure, this also starts it after a reboot.
    restart: unless-stopped
    # Passes on a signal that comes before the bot is listening for one.
    init: true
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the bot token in .env}
    volumes:
      - demesne:/data
    logging:
      driver: local

volumes:
  demesne:
    # Without a name, Compose would choose one from the folder's, and a moved clone would start empty.
    name: demesne
