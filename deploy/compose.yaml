# Two web nodes, a worker and daily dumps, behind Caddy, which gets the TLS certificate. See docs/hosting.md.
name: sevenmarks

x-sevenmarks: &sevenmarks
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  volumes: [backups:/data/backups]
  environment:
    SEVENMARKS_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    SEVENMARKS_SECRET: ${SECRET:?Set SECRET in deploy/.env}
    DATABASE_URL: postgresql://sevenmarks:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}@postgresql/sevenmarks
    REDIS_URL: redis://redis
    # Docker gives Caddy an address in one of these, and the web nodes publish no port.
    SEVENMARKS_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    SEVENMARKS_SMTP_HOST: ${SEVENMARKS_SMTP_HOST:-}
    SEVENMARKS_SMTP_PORT: ${SEVENMARKS_SMTP_PORT:-}
    SEVENMARKS_SMTP_SECURITY: ${SEVENMARKS_SMTP_SECURITY:-}
    SEVENMARKS_SMTP_USER: ${SEVENMARKS_SMTP_USER:-}
    SEVENMARKS_SMTP_PASSWORD: ${SEVENMARKS_SMTP_PASSWORD:-}
    SEVENMARKS_SMTP_FROM: ${SEVENMARKS_SMTP_FROM:-}

services:
  web:
    <<: *sevenmarks
    command: [serve, --metrics-port, "9042"]
    deploy: { replicas: 2 }
    depends_on:
      postgresql: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8042/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *sevenmarks
    command: [worker]
    depends_on:
      web: { condition: service_healthy }
      redis: { condition: service_started }

  postgresql:
    image: postgres:17
    restart: unless-stopped
    # A statement that fails would be logged with its values, and so with any key.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: sevenmarks
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, sevenmarks]
      interval: 5s

  dumps:
    image: postgres:17
    restart: unless-stopped
    init: true
    entrypoint: [sh, /dumps.sh]
    command: [daily]
    environment:
      PGHOST: postgresql
      PGUSER: sevenmarks
      PGDATABASE: sevenmarks
      PGPASSWORD: ${DATABASE_PASSWORD}
    volumes: [./dumps.sh:/dumps.sh:ro, backups:/backups]
    depends_on:
      # Which makes the tables, and gives the volume its owner.
      web: { condition: service_healthy }

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to outlast it.
    command: [redis-server, --save, ""]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes:
  backups:
  database:
  certificates:
