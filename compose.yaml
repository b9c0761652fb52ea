services:
  app:
    build: .
    init: true
    restart: unless-stopped
    ports: ["8000:8000"]
    environment:
      # A container cannot see the address at which others reach it.
      RUMMY_PUBLIC_URL: ${RUMMY_PUBLIC_URL:?the address that players open, such as http://192.168.1.20:8000}
      RUMMY_TRUSTED_PROXIES: ${RUMMY_TRUSTED_PROXIES:-}
      RUMMY_HTTPS_ONLY: ${RUMMY_HTTPS_ONLY:-0}
      RUMMY_TIME_ZONE: ${RUMMY_TIME_ZONE:-UTC}
      DATABASE_URL: postgres://rummy:${POSTGRES_PASSWORD:?letters and digits}@database/rummy
      REDIS_URL: redis://redis:6379/0
    volumes: ["data:/data"]
    depends_on:
      database: {condition: service_healthy}
      redis: {condition: service_healthy}

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rummy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?letters and digits}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "rummy"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only messages in flight and counters, so nothing is kept.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  database:
