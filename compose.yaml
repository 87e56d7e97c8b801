# The roles, each in its own container. Put four secrets in .env first:
#
#   for name in POSTGRES_PASSWORD UNO_SECRET_KEY UNO_SIGNING_KEY UNO_VAPID_KEY; do
#     echo "$name=$(openssl rand -hex 32)"; done > .env
#   docker compose up --build --scale worker=2
#
# Any other setting of docs/operators/settings.md can go in .env too.

x-role: &role
  build: .
  init: true
  restart: unless-stopped
  # Long enough for a push that is under way.
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as it; it.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://uno:${POSTGRES_PASSWORD:?put it in .env}@postgres/uno
    CELERY_BROKER_URL: redis://valkey:6379/0
    # A proxy on the host reaches `web` from this network's gateway.
    UNO_TRUSTED_PROXIES: ${UNO_TRUSTED_PROXIES:-${SUBNET:-172.29.108.0/24}}
    UNO_SECRET_KEY: ${UNO_SECRET_KEY:?put it in .env}
    UNO_SIGNING_KEY: ${UNO_SIGNING_KEY:?put it in .env}
  depends_on:
    migrate:
      condition: service_completed_successfully
    valkey:
      condition: service_started

services:
  postgres:
    image: postgres:17
    # Statements and rows are kept out of its log, as they hold hands and seeds.
    command: [-c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    restart: unless-stopped
    environment:
      POSTGRES_USER: uno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, uno]
      interval: 2s
      retries: 30

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # Tasks are only hints, so there is nothing to save.
    command: [valkey-server, --save, ""]

  migrate:
    <<: *role
    command: [manage, migrate]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *role
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *role
    command: [worker, --health-port, "8000"]

  scheduler:
    <<: *role
    command: [scheduler, --health-port, "8000"]

networks:
  default:
    ipam:
      config:
        # If the machine uses these addresses already, put another SUBNET in .env.
        - subnet: ${SUBNET:-172.29.108.0/24}

volumes:
  games:
