# Two nodes behind Caddy. docs/deploy.md says how to start it.
name: kifu

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 20s
  environment:
    KIFU_DATABASE: postgresql://kifu@postgres/kifu
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password for PostgreSQL}
    KIFU_REDIS: redis://redis
    KIFU_WORKERS: ${KIFU_WORKERS:-1}
    KIFU_ADMIN_TOKEN: ${KIFU_ADMIN_TOKEN:-}
    KIFU_PUBLIC_URL: ${KIFU_PUBLIC_URL:-}
    # Safe because no node has a published port, and Caddy replaces the header that a client sends.
    KIFU_TRUSTED_PROXIES: "*"
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  node-1: *node
  node-2: *node

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      PROXY_SITE: ${PROXY_SITE:-:80}
      PROXY_NODES: node-1:8000 node-2:8000
    ports:
      - ${HTTP_PORT:-80}:80
      - ${HTTPS_PORT:-443}:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - node-1
      - node-2

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kifu
      POSTGRES_PASSWORD: *password
    volumes:
      - store:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the image's first start runs a temporary server on the Unix socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, kifu]
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  store:
  certificates:
