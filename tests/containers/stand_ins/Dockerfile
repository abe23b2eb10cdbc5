# Stands in for both of AssetOpsBench's images: its runtime, which has only root, and CouchDB.
ARG BASE
FROM ${BASE}
COPY curl uv /usr/local/bin/
COPY init_data.py /opt/aob/src/couchdb/
COPY database.py /
STOPSIGNAL SIGKILL
CMD ["python3", "/database.py"]
