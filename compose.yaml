# The game and PostgreSQL. Put a proxy that serves HTTPS in front of port 8000.
services:
  game:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: postgresql://smsgame@db/smsgame
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}  # apart, so that it needs no escaping
      PORT: "8000"
      SMSGAME_HOST: 0.0.0.0
      SMSGAME_CASES: /cases
    volumes:
      - ./cases:/cases:ro
    ports:
      - "127.0.0.1:8000:8000"
    depends_on:
      db:
        condition: service_healthy
    stop_grace_period: 30s  # time to send the texts that are owed
    restart: unless-stopped

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: smsgame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "smsgame"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  games:
