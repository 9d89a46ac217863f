#!/usr/bin/env bash
# Installs Watchfloor outside the checkout, from `npm pack` and from a git URL (the last commit), and checks
# that each copy serves the portal.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
server=
clean_up() {
  if [ -n "$server" ]; then kill "$server" 2>/dev/null || true; fi
  rm -rf "$work"
}
trap clean_up EXIT
trap 'echo "The package check failed at: $BASH_COMMAND" >&2; cat "$work"/*/server.log >&2 2>/dev/null' ERR
set -o errtrace

# Offers the checkout's compiled SQLite to better-sqlite3's own installer, which saves compiling it three times.
offer_compiled_sqlite() {
  local name
  name=$(node -p "const { version } = require('better-sqlite3/package.json');
    ['better-sqlite3', 'v' + version, 'node', 'v' + process.versions.modules, process.platform, process.arch].join('-')")
  tar -czf "$work/$name.tar.gz" -C node_modules/better-sqlite3 build/Release/better_sqlite3.node
  export npm_config_better_sqlite3_local_prebuilds=$work
}

check_install() {
  local name=$1 package=$2 url='' page script
  mkdir "$work/$name"
  cd "$work/$name"
  echo '{ "private": true, "allowScripts": { "better-sqlite3": true } }' >package.json
  npm install --no-audit --no-fund --prefer-offline --loglevel=error "$package"

  touch server.log
  env -i PATH="$PATH" PORT=0 WATCHFLOOR_OFFLINE=1 \
    WATCHFLOOR_ADMIN_EMAIL=admin@example.test WATCHFLOOR_ADMIN_PASSWORD='correct horse battery' \
    node_modules/.bin/watchfloor serve >server.log 2>&1 &
  server=$!
  for _ in $(seq 60); do
    url=$(sed -n 's/.*Watchfloor is ready at \(http[^ ]*\).*/\1/p' server.log)
    if [ -n "$url" ]; then break; fi
    kill -0 "$server"
    sleep 1
  done

  get() { curl --fail --silent --show-error --noproxy '*' --cookie cookies --cookie-jar cookies "$url$1" "${@:2}"; }
  page=$(get /login)
  script=$(grep -m 1 -o '/assets/[^"]*\.js' <<<"$page")
  get "$script" >/dev/null
  get /api/auth/sign-in/email --header 'content-type: application/json' \
    --data '{"email":"admin@example.test","password":"correct horse battery"}' >/dev/null
  [ "$(get /api/collections/advisoryArticles | node -p 'JSON.parse(fs.readFileSync(0)).items.length === 0 && "empty"')" = empty ]

  kill "$server"
  wait "$server" || true
  server=
  echo "Installed from $name, Watchfloor serves the portal and signs in."
}

npm pack --loglevel=error --pack-destination "$work"
offer_compiled_sqlite
check_install tarball "$work"/watchfloor-*.tgz
check_install git "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
