# Watchfloor on PostgreSQL. Put the three required values in deploy/.env: see docs/operations.md.
name: watchfloor

services:
  watchfloor:
    build: ..
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://watchfloor:${DATABASE_PASSWORD:?}@database/watchfloor
      WATCHFLOOR_SECRET: ${WATCHFLOOR_SECRET:?}
      WATCHFLOOR_URL: ${WATCHFLOOR_URL:?}
      # A proxy on the host arrives from the network's gateway.
      WATCHFLOOR_TRUSTED_PROXIES: 172.30.83.1
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: watchfloor
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # By TCP, which stays closed while the image first sets the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=watchfloor]
      interval: 5s
      retries: 12

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.83.0/24
          gateway: 172.30.83.1

volumes:
  data:
  database:
