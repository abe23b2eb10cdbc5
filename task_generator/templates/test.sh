#!/bin/sh
# Grade the final answer under LOGS_DIR (default /logs) and write the reward. Usage: test.sh [LOGS_DIR]
case $0 in
  */*) here=${0%/*} ;;
  *) here=. ;;
esac
# Under Harbor the work folder holds the agent's data, which must have no say in which programs run.
if [ $# -eq 0 ]; then cd -- "$here" && here=. || exit 1; fi
# A reward that the agent left must not survive a grader that cannot start.
for old in "${1:-/logs}"/verifier/reward.json "${1:-/logs}"/verifier/reward.txt; do
  if [ -e "$old" ] || [ -L "$old" ]; then rm -rf -- "$old"; fi
done
exec python3 -I -S -B -X utf8 -- "$here/grader/__main__.py" "$@"
