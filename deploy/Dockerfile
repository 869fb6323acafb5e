# From the repository's root: docker build -f deploy/Dockerfile -t kifu .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/kifu UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
RUN uv sync --frozen --no-dev --no-install-project
COPY api api
COPY clients/js/kifu clients/js/kifu
COPY domain domain
COPY kifu kifu
COPY services services
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home kifu && install -d -o kifu /data
COPY --from=build /opt/kifu /opt/kifu
ENV PATH=/opt/kifu/bin:$PATH KIFU_HOST=0.0.0.0 KIFU_PORT=8000 KIFU_DATABASE=/data/kifu.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"KIFU_PORT\"]}/readyz')"]
ENTRYPOINT ["kifu"]
CMD ["serve"]
