FROM {{ base_image }}
USER root
# Harbor's keep-alive process ignores SIGTERM, which would add 10 s to each stop.
STOPSIGNAL SIGKILL
COPY . /tests
