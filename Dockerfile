FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/fleetref \
    && /opt/fleetref/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home fleetref \
    && install -d -o fleetref -m 700 /data
COPY --from=build /opt/fleetref /opt/fleetref
ENV PATH=/opt/fleetref/bin:$PATH FLEETREF_DB=/data/fleetref.db
USER 10001
WORKDIR /data
VOLUME /data
CMD ["fleetref", "run"]
