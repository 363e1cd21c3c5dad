FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 DEMESNE_DATABASE=/data/demesne.db

# For names on the map: fonts for the scripts that FiraGO lacks, and the library with which
# Pillow joins and orders Arabic, Hebrew and Indic letters.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-core libfribidi0 \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.lock ./
RUN pip install -r requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN pip install --no-deps . \
    && useradd --uid 1000 demesne \
    && install -d -o demesne /data

USER 1000
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m CMD ["demesne", "health"]
ENTRYPOINT ["demesne"]
CMD ["run"]
