ARG AOB_RUNTIME_IMAGE=assetopsbench/runtime:dev
FROM ${AOB_RUNTIME_IMAGE}
WORKDIR /opt/aob
# Harbor's keep-alive process ignores SIGTERM, which would add 10 s to each stop.
STOPSIGNAL SIGKILL
# Mount the suite's shared/ folder beside this one, at /opt/suite/scenarios_data/shared.
COPY scenario_{{ id }}/ /opt/suite/scenarios_data/scenario_{{ id }}/
