#!/bin/sh
# For root: runs a provoco command as provoco.service would, with its user, token and database.
set -ae
PROVOCO_DATABASE=/var/lib/provoco/provoco.db
. /etc/provoco.env
cd /var/lib/provoco
exec runuser -u provoco -- /opt/provoco/.venv/bin/provoco "$@"
