# This image has a compiler, for the computer's search. What it builds may load only on the same
# release of Debian, so change both stages together.
FROM python:3.11-bookworm AS build

WORKDIR /app
COPY pyproject.toml constraints.txt README.md ./
COPY assets assets
COPY engine engine
COPY bot bot
RUN python -m venv /opt/provoco && /opt/provoco/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm

COPY --from=build /opt/provoco /opt/provoco
ENV PATH=/opt/provoco/bin:$PATH
RUN python -c "from provoco_engine import compiled; assert compiled.IS_COMPILED" \
    && useradd --system --uid 10001 provoco \
    && install -d -o provoco /data

USER provoco
ENV PROVOCO_DATABASE=/data/provoco.db
VOLUME /data
WORKDIR /data
HEALTHCHECK --interval=30s --start-period=2m CMD ["provoco", "health"]
CMD ["provoco", "run"]
