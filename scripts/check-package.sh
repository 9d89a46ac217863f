#!/usr/bin/env bash
# Checks that each way of getting Watchfloor serves the portal: `npm start` in the checkout, and installs
# outside it from `npm pack` and from a git URL (the last commit).
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
email=admin@example.test
password='correct horse battery'
server=
clean_up() {
  if [ -n "$server" ]; then kill "$server" 2>/dev/null || true; fi
  rm -rf "$work"
}
trap clean_up EXIT
trap 'echo "The package check failed at: $BASH_COMMAND" >&2; cat "$work/server.log" >&2' ERR
set -o errtrace

# Offers the checkout's compiled SQLite to better-sqlite3's own installer, which saves compiling it three times.
offer_compiled_sqlite() {
  local name
  name=$(node -p "const { version } = require('better-sqlite3/package.json');
    ['better-sqlite3', 'v' + version, 'node', 'v' + process.versions.modules, process.platform, process.arch].join('-')")
  tar -czf "$work/$name.tar.gz" -C node_modules/better-sqlite3 build/Release/better_sqlite3.node
  export npm_config_better_sqlite3_local_prebuilds=$work
}

request() {
  curl --fail --silent --show-error --noproxy '*' --cookie "$work/cookies" --cookie-jar "$work/cookies" "$@"
}

check_serves() {
  local name=$1 url='' page
  : >"$work/server.log"
  env -i PATH="$PATH" HOME="$HOME" PORT=0 WATCHFLOOR_OFFLINE=1 WATCHFLOOR_DATA="$(mktemp -d "$work/data.XXXX")" \
    WATCHFLOOR_ADMIN_EMAIL="$email" WATCHFLOOR_ADMIN_PASSWORD="$password" "${@:2}" >"$work/server.log" 2>&1 &
  server=$!
  for _ in $(seq 60); do
    url=$(sed -n 's/.*Watchfloor is ready at \(http[^ ]*\).*/\1/p' "$work/server.log")
    if [ -n "$url" ]; then break; fi
    kill -0 "$server"
    sleep 1
  done

  page=$(request "$url/login")
  request "$url$(grep -m 1 -o '/assets/[^"]*\.js' <<<"$page")" >/dev/null
  request "$url/api/auth/sign-in/email" --header 'content-type: application/json' \
    --data "{\"email\":\"$email\",\"password\":\"$password\"}" >/dev/null
  request "$url/api/collections/advisoryArticles" >/dev/null

  kill "$server"
  wait "$server" || true
  server=
  for _ in $(seq 10); do
    if ! request "$url/healthz" &>/dev/null; then
      echo "From $name, Watchfloor serves the portal, signs in and stops."
      return
    fi
    sleep 1
  done
  echo "From $name, the server outlived its stop signal." >&2
  return 1
}

install_elsewhere() {
  cd "$(mktemp -d "$work/install.XXXX")"
  # Newer versions of npm run a dependency's install script only when it is allowed.
  echo '{ "private": true, "allowScripts": { "better-sqlite3": true } }' >package.json
  npm install --no-audit --no-fund --prefer-offline --loglevel=error "$1"
}

npm pack --loglevel=error --pack-destination "$work"
check_serves 'npm start' npm start
offer_compiled_sqlite

install_elsewhere "$work"/watchfloor-*.tgz
check_serves 'a tarball' node_modules/.bin/watchfloor serve

install_elsewhere "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
check_serves 'a git URL' node_modules/.bin/watchfloor serve
