#!/bin/sh
# The oracle: hand in the gold answer.
set -e
mkdir -p /logs/artifacts
printf '%s\n' {{ gold }} > /logs/artifacts/answer.json
