FROM python:3.12-slim

WORKDIR /app
COPY pyproject.toml constraints.txt README.md ./
COPY assets assets
COPY engine engine
COPY bot bot
RUN pip install --no-cache-dir -c constraints.txt . \
    && useradd --system --uid 10001 provoco \
    && install -d -o provoco /data

USER provoco
ENV PROVOCO_DATABASE=/data/provoco.db
VOLUME /data
WORKDIR /data
HEALTHCHECK --interval=30s --start-period=2m CMD ["provoco", "health"]
CMD ["provoco", "run"]
