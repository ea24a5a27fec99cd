FROM debian:12-slim AS python
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates python3 \
    && rm -rf /var/lib/apt/lists/*

FROM python AS install
RUN apt-get update && apt-get install --yes --no-install-recommends binutils python3-venv
WORKDIR /opt/callframe
COPY pyproject.toml README.md ./
COPY requirements requirements
COPY scripts/install scripts/trim scripts/
COPY callframe callframe
RUN scripts/install run && .venv/bin/python -m compileall -q callframe

FROM python
COPY --from=install /opt/callframe /opt/callframe
RUN useradd --uid 10001 --create-home --home-dir /data callframe
USER 10001
# The line, the store and the downloaded models are all under the home folder.
ENV HOME=/data PATH=/opt/callframe/.venv/bin:$PATH CALLFRAME_HOST=0.0.0.0
WORKDIR /data
VOLUME /data
EXPOSE 8080
# The first start downloads the models and compiles the line.
HEALTHCHECK --start-period=10m CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["callframe"]
CMD ["serve"]
