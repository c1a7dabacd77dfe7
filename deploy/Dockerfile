# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim-bookworm AS build
RUN pip install --no-cache-dir "uv>=0.8"
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/sevenmarks uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home sevenmarks \
    && install -d -o sevenmarks /data /data/backups
COPY --from=build /opt/sevenmarks /opt/sevenmarks
ENV PATH=/opt/sevenmarks/bin:$PATH SEVENMARKS_DATA=/data PYTHONUNBUFFERED=1
USER sevenmarks
VOLUME /data
EXPOSE 8042 9042
ENTRYPOINT ["sevenmarks"]
CMD ["serve"]
