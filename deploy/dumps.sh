#!/bin/sh
# Dumps PostgreSQL once a day, and puts a dump back. The usual PG… variables say which database.
#   dumps.sh daily | once | restore FILE
set -eu
folder=${DUMPS:-/backups/dumps}
dumps_kept=14

dump() {
    mkdir -p "$folder"
    # Only a whole dump gets the name, and only its owner can read it.
    (umask 077 && pg_dump --format=custom --file="$folder/.part") || return 1
    mv "$folder/.part" "$folder/sevenmarks-$(date -u +%Y-%m-%d-%H%M%SZ).dump"
    ls -r "$folder"/*.dump | tail -n +$((dumps_kept + 1)) | while read -r old; do rm "$old"; done
}

is_due() {
    [ -z "$(find "$folder" -name '*.dump' -mmin -1440 2>/dev/null)" ]
}

# Into a new database, so that a damaged dump changes nothing. Renaming fails while any node or worker is connected.
restore() {
    kept=${PGDATABASE}_before_$(date -u +%Y%m%d_%H%M%S)
    dropdb --if-exists restoring
    createdb --template=template0 restoring
    pg_restore --exit-on-error --no-owner --dbname=restoring "$1"
    psql --quiet --dbname=restoring --command=ANALYZE
    psql --quiet --dbname=postgres --set=ON_ERROR_STOP=1 --command="
        ALTER DATABASE \"$PGDATABASE\" RENAME TO \"$kept\"; ALTER DATABASE restoring RENAME TO \"$PGDATABASE\""
    echo "Restored $1. The database that was here is kept as $kept."
}

case "${1:-}" in
daily)
    while true; do
        if is_due; then dump || echo "The dump failed, and will be tried again in a minute." >&2; fi
        sleep 60
    done
    ;;
once) dump ;;
restore) cd "$folder" && restore "${2:?Name one of the files in $folder}" ;;
*)
    echo "Usage: dumps.sh daily | once | restore FILE" >&2
    exit 2
    ;;
esac
