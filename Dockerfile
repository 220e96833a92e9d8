ARG BASE_IMAGE=python:3.13-slim-bookworm

FROM ${BASE_IMAGE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/build.txt requirements/runtime.txt requirements/
RUN python -m venv /opt/build && /opt/build/bin/pip install --require-hashes -r requirements/build.txt \
    && python -m venv /opt/permcalc && /opt/permcalc/bin/pip install --require-hashes -r requirements/runtime.txt
COPY pyproject.toml README.md ./
COPY permcalc permcalc
COPY templates templates
COPY static static
RUN /opt/build/bin/hatchling build --target wheel && /opt/permcalc/bin/pip install --no-deps dist/*.whl

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin permcalc && install -d -o 10001 /data
COPY --from=build /opt/permcalc /opt/permcalc
ENV PATH=/opt/permcalc/bin:$PATH PYTHONUNBUFFERED=1 \
    PERMCALC_HOST=0.0.0.0 PORT=8000 PERMCALC_DATABASE=/data/rooms.sqlite3
# A number, so that an orchestrator can tell that this is not root.
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python", "-m", "permcalc.healthcheck"]
CMD ["permcalc", "serve"]
