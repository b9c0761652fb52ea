# docs/going-online.md has the steps. Settings go into a file called .env beside this one.
services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    # 8000 is for a plain address on a home network, such as http://192.168.1.20:8000.
    ports: ["80:80", "443:443", "8000:8000"]
    environment:
      RUMMY_PUBLIC_URL: ${RUMMY_PUBLIC_URL:?the address that players open, such as https://rummy.example.org}
      RUMMY_UPSTREAM: app:8000
    volumes:
      - ./docs/deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [app]

  app:
    build: .
    init: true
    restart: unless-stopped
    environment:
      DATABASE_URL: postgres://rummy:${POSTGRES_PASSWORD:?letters and digits}@database/rummy
      REDIS_URL: redis://redis:6379/0
      # No port of this container is published, so only Caddy reaches it.
      RUMMY_TRUSTED_PROXIES: ${RUMMY_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      # These are passed on from .env, if they are there.
      EMAIL_URL:
      RUMMY_ALLOWED_HOSTS:
      RUMMY_BOT_PAUSE:
      RUMMY_DAILY_CHORES:
      RUMMY_HTTPS_ONLY:
      RUMMY_INVITED_ONLY:
      RUMMY_MAIL_FROM:
      RUMMY_MAX_TABLES:
      RUMMY_NEXT_DEAL:
      RUMMY_POOL_SIZE:
      RUMMY_PUBLIC_URL:
      RUMMY_PUSH_KEY:
      RUMMY_SECRET_KEY:
      RUMMY_TABLE_LIST:
      RUMMY_TIME_ZONE:
      RUMMY_WORKERS:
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
  certificates:
  data:
  database:
