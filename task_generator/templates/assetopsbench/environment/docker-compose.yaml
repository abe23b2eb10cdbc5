services:
  main:
    build:
      args:
        AOB_RUNTIME_IMAGE: ${AOB_RUNTIME_IMAGE:-assetopsbench/runtime:dev}
    depends_on:
      couchdb:
        condition: service_healthy

  couchdb:
    image: couchdb:3.5
    environment:
      COUCHDB_USER: admin
      COUCHDB_PASSWORD: password
    expose:
      - "5984"
    healthcheck:
      test: ["CMD", "curl", "-fsS", "http://localhost:5984/_up"]
      interval: 2s
      timeout: 5s
      retries: 60
