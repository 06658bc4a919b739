# The site, a worker, PostgreSQL and Redis. Settings go in .env: see docs/host/hosting.md.
name: glorybrick

x-glorybrick: &glorybrick
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://glorybrick@postgres/glorybrick
    # Apart from the address, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
  # One data folder, so that every container has the same secret key.
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *glorybrick
    command: [glorybrick, serve, --host, 0.0.0.0, --workers, "${WEB_PROCESSES:-2}"]
    ports: ["${WEB_ADDRESS:-127.0.0.1:8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *glorybrick
    command: [glorybrick, worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: glorybrick
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, glorybrick]
      interval: 5s
      retries: 24

  redis:
    image: redis:7
    restart: unless-stopped
    # Messages only say "look", so there is nothing to save.
    command: [redis-server, --save, ""]

  # HTTPS, with a certificate that renews itself. It runs with COMPOSE_PROFILES=https.
  proxy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${GLORYBRICK_URL:-}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  data:
  postgres:
  certificates:
