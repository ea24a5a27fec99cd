FROM debian:12-slim AS base
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM base AS install
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv
WORKDIR /opt/callframe
COPY pyproject.toml README.md ./
COPY requirements requirements
COPY scripts/install scripts/trim.py scripts/
COPY callframe callframe
RUN scripts/install run

FROM base
COPY --from=install /opt/callframe /opt/callframe
RUN useradd --uid 10001 --create-home --home-dir /data callframe
USER 10001
# The line, the store and the downloaded models are all under the home folder.
ENV HOME=/data PATH=/opt/callframe/.venv/bin:$PATH CALLFRAME_HOST=0.0.0.0
WORKDIR /data
VOLUME /data
EXPOSE 8080
# The first start downloads the models and compiles the line. The check bypasses any proxy that Docker sets.
HEALTHCHECK --start-period=10m \
    CMD no_proxy=127.0.0.1 python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:8080/healthz')"
ENTRYPOINT ["callframe"]
CMD ["serve"]
