COPY --chown=agent:agent scenario_{{ id }}/ /workspace/
