# Sourced by the scripts beside it: finds a new enough Python, and hands over to bootstrap.py.
launch() {
    for python in "$scripts/../.venv/bin/python" python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            exec "$python" -I "$scripts/bootstrap.py" "$@"
        fi
    done
    echo "glorybrick: Python 3.11 or newer is needed, and none is on the PATH." >&2
    exit 1
}
