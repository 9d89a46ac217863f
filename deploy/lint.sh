#!/usr/bin/env bash
# Checks the deployment files with the programs that read them. It starts nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PATH=$PATH:/usr/sbin

check() {
  if command -v "$1" >/dev/null; then
    "$3"
    echo "$2: passed"
  else
    echo "$2: SKIPPED, because $1 is not installed"
  fi
}

unit() {
  # It only warns of an unknown setting, so any word about this unit is a failure.
  systemd-analyze verify deploy/watchfloor.service >"$scratch/unit" 2>&1 || { cat "$scratch/unit" && false; }
  if grep watchfloor.service "$scratch/unit"; then false; fi
}

proxy() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lint \
    -keyout "$scratch/privkey.pem" -out "$scratch/fullchain.pem" 2>/dev/null
  # The test opens the files and addresses that are named, so they all move into the scratch folder.
  sed -E "s#/etc/ssl/watchfloor|/var/log/nginx#$scratch#; s#listen ([0-9]+)#listen unix:$scratch/\1#" \
    deploy/nginx.conf >"$scratch/site.conf"
  {
    echo "pid $scratch/pid; events {} http { access_log off; include $scratch/site.conf;"
    for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $scratch/$kind;"; done
    echo '}'
  } >"$scratch/nginx.conf"
  nginx -t -q -e stderr -c "$scratch/nginx.conf"
}

compose() {
  DATABASE_PASSWORD=lint WATCHFLOOR_SECRET=lint WATCHFLOOR_URL=https://watchfloor.example.com \
    docker-compose --file deploy/compose.yaml config --quiet
}

image() {
  npx --no-install dockerfile-utils lint Dockerfile
}

check systemd-analyze deploy/watchfloor.service unit
check nginx deploy/nginx.conf proxy
check docker-compose deploy/compose.yaml compose
check npx Dockerfile image
