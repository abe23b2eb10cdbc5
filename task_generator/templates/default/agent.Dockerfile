FROM {{ base_image }}
USER root
# The number is one that no account on the host is likely to have, so the agent owns none of its log folders.
RUN (id agent >/dev/null 2>&1 || useradd --no-log-init --uid 20001 --user-group --create-home --shell /bin/bash agent) \
    && install -d -o agent -g agent /workspace
WORKDIR /workspace
# Harbor's keep-alive process ignores SIGTERM, which would add 10 s to each stop.
STOPSIGNAL SIGKILL
